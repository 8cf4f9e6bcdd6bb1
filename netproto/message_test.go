package netproto

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

func body(m Message) []byte { return Append(nil, m)[2:] }

func carry[M Message](t *testing.T, m M) M {
	t.Helper()
	data, err := Read(bytes.NewReader(Append(nil, m)), MaxMessage)
	require.NoError(t, err)
	got, err := Parse(data)
	require.NoError(t, err, nameOf(m))
	return got.(M)
}

func TestTheGeneratorMakesEveryKind(t *testing.T) {
	made := newGenerator(0).messages()
	for number, construct := range constructors {
		has := slices.ContainsFunc(made, func(m Message) bool { return int(m.kind()) == number })
		assert.Equal(t, construct != nil, has, "kind %d", number)
	}
}

func TestEveryMessageSurvivesTheWire(t *testing.T) {
	for seed := range uint64(200) {
		for _, m := range newGenerator(seed).messages() {
			require.Equal(t, m, carry(t, m), "seed %d", seed)
		}
	}
}

func TestTheLargestOfEachMessageFitsItsLimit(t *testing.T) {
	d := newGenerator(0)
	d.largest = true
	for _, m := range d.messages() {
		limit := MaxMessage
		switch k := m.kind(); {
		case k >= kindMoves:
			limit = MaxDatagram - headerBytes - macBytes - 6
		case k < kindWelcome || k >= kindKeepAlive:
			limit = MaxCommand
		}
		assert.LessOrEqual(t, len(body(m)), limit, nameOf(m))
		assert.True(t, assert.ObjectsAreEqual(m, carry(t, m)), nameOf(m))
	}
}

func TestWhatALaterReleaseAddsIsSkipped(t *testing.T) {
	for _, m := range newGenerator(1).messages() {
		got, err := Parse(append(body(m), 0xff, 0xff, 0xff))
		require.NoError(t, err)
		assert.Equal(t, m, got)
	}
	for number, construct := range constructors {
		if construct == nil {
			m, err := Parse([]byte{byte(number), 1, 2, 3})
			assert.NoError(t, err)
			assert.Nil(t, m)
		}
	}
}

func TestAMessageCutShortIsMalformed(t *testing.T) {
	d := newGenerator(2)
	d.oldest = true
	for _, m := range d.messages() {
		whole := body(m)
		for n := range whole {
			if _, err := Parse(whole[:n]); m.kind() != kindHello || n == 0 || n > 2 {
				require.Error(t, err, "%d bytes of %s", n, nameOf(m))
			}
		}
	}
}

func TestAHelloOfAnyShapeTellsItsVersion(t *testing.T) {
	m, err := Parse([]byte{byte(kindHello), 0, 2, 0xff})
	require.NoError(t, err)
	assert.Equal(t, &Hello{Version: 2}, m)
}

func TestFieldsOutOfRangeAreNamed(t *testing.T) {
	for cause, data := range map[string][]byte{
		"the purpose":     body(&Hello{Version: Version, Purpose: AddConnection + 1}),
		"a tick's length": body(&Frame{Change: tick.PaceChange{From: 1}}),
		"a tick is":       {byte(kindMoves), 0, 0, 0, 0, 0, 0xff, 0xff, 0},
		"a count":         {byte(kindRooms), 0xff, 0xff},
		"rounds is 0":     body(&Room{}),
		"0×0":             {byte(kindMapData), 0, 0, 1, 'm', 0, 0, 0, 0, 0},
	} {
		_, err := Parse(data)
		assert.ErrorContains(t, err, cause)
	}
}

func TestBadSettingsFromAClientReachTheRoomToBeRefused(t *testing.T) {
	s := lobby.DefaultSettings(game.Classic)
	s.Period = time.Hour
	assert.ErrorContains(t, carry(t, &Configure{Settings: s}).Settings.Check(), "the tick is")
}

func TestNumbersTooLargeForTheirFieldsStopAtTheEnds(t *testing.T) {
	links := carry(t, &Links{Links: []SeatLink{{RTT: time.Minute}, {RTT: -time.Second}}})
	assert.Equal(t, []SeatLink{{RTT: 2047 * time.Millisecond}, {}}, links.Links)
	frame := carry(t, &Frame{Tick: 100_000, Feedback: tick.Feedback{Tick: 1, Early: -time.Hour}})
	assert.Equal(t, tick.Feedback{Tick: 100_000 - 32_768, Early: -32_768 * time.Millisecond}, frame.Feedback)
}

func TestHostileTextIsCleanedAndPasswordsAreNot(t *testing.T) {
	const hostile = "a\x1b[2J\u202e\x07\u009bb\r\nc\xff"
	hello := carry(t, &Hello{Version: Version, Name: hostile, Password: hostile})
	assert.Equal(t, hostile, hello.Password)
	for _, got := range []string{
		hello.Name,
		carry(t, &Say{Text: hostile}).Text,
		carry(t, &Bye{Refusal: lobby.Refusal{Text: hostile}}).Text,
		carry(t, &Chat{Line: lobby.Line{Name: hostile}}).Name,
		carry(t, &Rooms{Rooms: []lobby.Summary{{Map: hostile}}}).Rooms[0].Map,
		carry(t, &Sit{Party: lobby.Party{Guests: []string{hostile}}}).Party.Guests[0],
		carry(t, &Frame{Frame: game.Frame{Events: []game.Event{{Kind: game.PlayerJoins, Player: game.Player{Name: hostile}}}}}).Events[0].Player.Name,
	} {
		assert.Equal(t, "a[2Jb  c\ufffd", got)
	}
}

func TestLongTextCannotOverflowAMessage(t *testing.T) {
	long := strings.Repeat("x", 70_000)
	assert.Equal(t, long[:400], carry(t, &Notice{Text: long}).Text)
	rooms := carry(t, &Rooms{Rooms: slices.Repeat([]lobby.Summary{{Name: long[:300], Map: long[:300]}}, maxListed+1)}).Rooms
	assert.Len(t, rooms, maxListed)
	assert.Equal(t, long[:24], rooms[maxListed-1].Map)
}

func TestReadFindsMessagesInAnyPieces(t *testing.T) {
	stream := Append(Append(nil, &Say{Text: "hi"}), &Leave{})
	r := iotest.OneByteReader(bytes.NewReader(stream))
	for _, want := range []Message{&Say{Text: "hi"}, &Leave{}} {
		got, err := Read(r, MaxCommand)
		require.NoError(t, err)
		assert.Equal(t, body(want), got)
	}
	_, err := Read(r, MaxCommand)
	assert.ErrorIs(t, err, io.EOF)

	for n := 1; n < len(stream)-3; n++ {
		_, err = Read(bytes.NewReader(stream[:n]), MaxCommand)
		assert.ErrorIs(t, err, io.ErrUnexpectedEOF, "a stream that ends after %d bytes", n)
	}
	_, err = Read(bytes.NewReader([]byte{0x10, 0x01}), MaxCommand)
	assert.ErrorIs(t, err, ErrTooLong)
}

func TestOnlyCommandsAreCounted(t *testing.T) {
	for _, m := range []Message{&List{}, &Say{}, &AskScores{}} {
		assert.True(t, IsCommand(m), nameOf(m))
	}
	for _, m := range []Message{&Hello{}, &Welcome{}, &KeepAlive{}, &Tunnel{}, &Goodbye{}} {
		assert.False(t, IsCommand(m), nameOf(m))
	}
}

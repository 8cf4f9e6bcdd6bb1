package netproto

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

func events(list ...game.Event) *Frame { return &Frame{Tick: 9, Frame: game.Frame{Events: list}} }

func TestSettingsOfALaterReleaseAreRead(t *testing.T) {
	s := lobby.DefaultSettings(game.Trails + 1)
	s.Pace, s.FillLevel = tick.Brisk+1, bots.Hard+1
	assert.Equal(t, s, carry(t, &Room{Info: lobby.Info{Settings: s}}).Settings)
	assert.Equal(t, s, carry(t, &Welcome{Defaults: s}).Defaults)
	assert.ErrorContains(t, s.Check(), "the mode is unknown (4)")
}

func TestAnItemOfALaterReleaseKeepsItsKind(t *testing.T) {
	for _, kind := range []game.ItemKind{game.Ghost, game.Ghost + 1, 255} {
		frame := events(game.Event{Item: kind, At: game.Point{X: 3}}, game.Event{Kind: game.PlayerLeaves, Seat: 2})
		assert.Equal(t, frame, carry(t, frame))

		sent := tinyPosition(t)
		sent.Items[1].Kind = kind
		got, c := game.Position{Map: sent.Map}, coder{buf: EncodePosition(sent), reading: true}
		c.position(&got)
		require.NoError(t, c.err)
		assert.Equal(t, sent, got)
	}
}

func TestAFrameIsReadUpToAnEventOfALaterRelease(t *testing.T) {
	leaves := game.Event{Kind: game.PlayerLeaves, Seat: 2}
	data := body(events(leaves, leaves, leaves))
	// The second event's kind is bits 78 to 81 of the body. This makes its 3 an 11.
	data[9] |= 0x02
	got, err := Parse(data)
	require.NoError(t, err)
	assert.Equal(t, events(leaves, game.Event{Kind: 11}), got)
}

func TestAValueThatDoesNotFitIsNotSentAsAnother(t *testing.T) {
	for cause, m := range map[string]Message{
		"the mode is 16":             &Configure{Settings: lobby.DefaultSettings(16)},
		"the seat is 32":             &RemoveBot{Seat: game.MaxSeats},
		"the team is 4":              &SetTeam{Team: game.MaxTeams},
		"the level is 16":            &AddBot{Level: 16},
		"the emote is 8":             &Emote{Emote: Emotes},
		"the phase is 4":             &Rooms{Rooms: []lobby.Summary{{Phase: lobby.Results + 1}}},
		"the direction is 4":         &Frame{Frame: game.Frame{Moves: game.Moves{game.Left + 1}}},
		"the column is -1":           events(game.Event{At: game.Point{X: -1}}),
		"the colour is 32":           events(game.Event{Kind: game.PlayerJoins, Player: game.Player{Colour: game.Colours}}),
		"an event's kind is unknown": events(game.Event{Kind: wideItemAppears}),
		"it has no map":              &MapData{},
	} {
		before := []byte{1, 2, 3}
		after, err := Encode(before, m)
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, before, after, cause)
		assert.Equal(t, before, appendItem(before, 0, m), cause)
	}
	p := tinyPosition(t)
	p.Rules.Mode = 16
	assert.Nil(t, EncodePosition(p))
}

func TestTheZeroValueOfEveryMessageButAMapCanBeSent(t *testing.T) {
	for number, construct := range constructors {
		if construct != nil && kind(number) != kindMapData {
			_, err := Encode(nil, construct())
			assert.NoError(t, err, "kind %d", number)
		}
	}
}

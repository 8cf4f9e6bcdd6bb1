package host

import (
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func TestABanFollowsAKeyOrARangeUntilItEnds(t *testing.T) {
	r := newRig(t, Options{})
	ada, bob := r.player("ada"), r.player("bob")
	ban := ledger.Ban{Player: ledger.IDOf("ada"), At: r.now, Until: r.now.Add(time.Minute), Reason: "spam"}
	r.SetBan(r.now, ban)
	r.SetBan(r.now, ledger.Ban{Addresses: netip.MustParsePrefix("2001:db8::/48"), At: r.now})
	r.SetBan(r.now, ledger.Ban{Player: ban.Player, At: r.now.Add(-time.Second), Lifted: true})
	r.deliver()
	assert.Equal(t, "you are banned from this server for another 1m0s: spam", ada.refusal.Text)
	assert.False(t, bob.closed)
	assert.Equal(t, lobby.Banned, r.hello("10.0.0.1", "ada", "someone else", "").refusal.Code)
	assert.Equal(t, lobby.Banned, r.hello("2001:db8:0:9::1", "", "p", "").refusal.Code)
	assert.False(t, r.hello("10.0.0.1", "eve", "ada", "").closed, "a name is not what is banned")
	r.run(time.Minute)
	assert.False(t, r.player("ada").closed)
}

func TestAMutedPlayerPlaysButIsNotHeard(t *testing.T) {
	r := newRig(t, Options{})
	ada, bob := r.player("ada"), r.player("bob")
	mute := r.Stamp(r.now, ledger.Ban{Player: ledger.IDOf("ada"), Mute: true})
	r.SetBan(r.now, mute)
	r.play("den", longRounds(game.Classic), ada, bob)
	assert.Equal(t, lobby.Muted, ada.send(&netproto.Say{Text: "one"}))
	mute.Lifted = true
	r.SetBan(r.now, r.Stamp(mute.At.Add(-time.Hour), mute))
	ada.send(&netproto.Say{Text: "two"})
	require.Len(t, received[*netproto.Chat](bob), 1)
	assert.Equal(t, "two", received[*netproto.Chat](bob)[0].Text)
}

func TestWindingDownWaitsOnlyForRounds(t *testing.T) {
	r := newRig(t, Options{})
	idle, roamer, ada, bob := r.player("idle"), r.player("roamer"), r.player("ada"), r.player("bob")
	r.play("endless", longRounds(game.Arena), roamer, r.player("rambler"))
	state := r.play("den", lobby.DefaultSettings(game.Classic), ada, bob)
	r.WindDown(r.now, r.now.Add(time.Minute), "the server is shutting down")
	r.deliver()
	for _, c := range []*caller{idle, roamer, r.player("late")} {
		assert.True(t, c.closed)
		assert.Equal(t, lobby.ShuttingDown, c.refusal.Code)
	}
	assert.Contains(t, received[*netproto.Notice](ada)[0].Text, "last round")
	r.runUntil("the last player leave", func() bool { return r.Census().Sessions == 0 })
	assert.EqualValues(t, 1, state.Round)
	assert.NotZero(t, state.RoundEnd)
	assert.Equal(t, lobby.ShuttingDown, bob.refusal.Code)
}

func TestAReloadChangesOpenRoomsAsTheyEmpty(t *testing.T) {
	open := func(name string, seats int) OpenRoom {
		s := longRounds(game.Arena)
		s.Seats = seats
		return OpenRoom{Name: name, Settings: s}
	}
	r := newRig(t, Options{OpenRooms: []OpenRoom{open("busy", 8), open("empty", 8), open("gone", 8)}})
	seats := func() map[string]int {
		all := map[string]int{}
		for _, room := range r.Rooms() {
			all[room.Name] = room.Seats
		}
		return all
	}
	ada := r.player("ada")
	ada.send(&netproto.Join{Room: "busy"})
	require.Error(t, r.Reconfigure(r.now, Options{OpenRooms: []OpenRoom{open("busy", 99)}}))
	require.NoError(t, r.Reconfigure(r.now, Options{OpenRooms: []OpenRoom{open("busy", 4), open("empty", 5), open("new", 6)}}))
	assert.Equal(t, map[string]int{"busy": 8, "empty": 5, "new": 6}, seats())
	require.True(t, r.CloseRoom(r.now, "BUSY", ""))
	assert.Equal(t, map[string]int{"busy": 4, "empty": 5, "new": 6}, seats())
	r.deliver()
	assert.Equal(t, lobby.Kicked, ada.refusal.Code)
	assert.Zero(t, ada.send(&netproto.Join{Room: "busy"}))
}

func TestAPanicEndsOneRoom(t *testing.T) {
	r := newRig(t, Options{OpenRooms: []OpenRoom{{Name: "arena", Settings: longRounds(game.Arena)}}})
	ada, bob := r.player("ada"), r.player("bob")
	sound := r.play("den", longRounds(game.Arena), bob, r.player("cy"))
	r.play("arena", lobby.Settings{}, ada).Map = nil
	before := sound.Tick
	r.run(time.Second)
	assert.Equal(t, lobby.RoomFailed, ada.refusal.Code)
	assert.EqualValues(t, 1, r.Stats().RoomFailures)
	assert.InDelta(t, 10, int(sound.Tick-before), 1)
	assert.Zero(t, ada.send(&netproto.Join{Room: "arena"}), "an open room comes back")
}

// FuzzStranger has one caller send anything, while two others play. Each byte of script
// picks a message, or damages one, or lets time pass.
func FuzzStranger(f *testing.F) {
	hello := &netproto.Hello{Version: netproto.Version}
	messages := []netproto.Message{
		hello, &netproto.Hello{Version: netproto.Version, Purpose: netproto.Resume}, &netproto.List{Follow: true},
		&netproto.Join{Room: "den"}, &netproto.Join{}, roomWithBots("mine", 3), &netproto.Leave{}, &netproto.Ready{Ready: true},
		&netproto.Kick{Member: 1}, &netproto.Stop{}, &netproto.Pause{Paused: true}, &netproto.Rematch{}, &netproto.AskScores{},
		&netproto.Sit{Party: lobby.Party{Guests: []string{"a", "b"}}}, &netproto.Sit{Party: lobby.Party{Watch: true}},
		&netproto.Configure{}, &netproto.RemoveBot{Seat: 31}, &netproto.HandOn{Member: 3}, &netproto.Say{Text: "\x1b[2J"},
		&netproto.Moves{Match: 1}, &netproto.AskSnapshot{}, &netproto.Emote{}, &netproto.Tunnel{Datagram: make([]byte, 40)},
		&netproto.Frame{}, &netproto.Bye{}, &netproto.Goodbye{},
	}
	for seed := range byte(4) {
		script := make([]byte, 600)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(script)
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		r := newRig(t, Options{})
		ada, bob := r.player("ada"), r.player("bob")
		state := r.play("den", longRounds(game.Arena), ada, bob)
		stranger := r.dial("203.0.113.7", "eve")
		for script = script[:min(len(script), 600)]; len(script) >= 2; script = script[2:] {
			if stranger.closed {
				stranger = r.hello("127.0.0.1", "eve", "eve", "")
			}
			body := netproto.Append(nil, messages[int(script[0])%len(messages)])[2:]
			switch how := int(script[1]); how % 8 {
			case 0:
				body = body[:how%len(body)]
			case 1:
				body[how%len(body)] ^= script[0]
			case 2:
				r.run(100 * time.Millisecond)
			}
			stranger.sendBody(body)
		}
		before := state.Tick
		r.run(time.Second)
		assert.Greater(t, state.Tick, before+5)
		assert.Zero(t, r.Stats().RoomFailures)
		assert.False(t, ada.closed || bob.closed)
	})
}

func TestWhatComesBeforeHelloCostsTheConnection(t *testing.T) {
	r := newRig(t, Options{})
	assert.Equal(t, lobby.OutOfOrder, r.dial("192.0.2.1", "").send(&netproto.List{}))
	assert.Equal(t, lobby.Malformed, r.dial("192.0.2.1", "").sendBody(nil))
	unknown, silent := r.dial("192.0.2.1", ""), r.dial("192.0.2.1", "")
	for range skippedBeforeHello + 1 {
		assert.False(t, unknown.closed)
		unknown.sendBody([]byte{255})
	}
	assert.True(t, unknown.closed)
	r.now = r.now.Add(helloWithin)
	r.deliver()
	assert.True(t, silent.closed)
	assert.Empty(t, r.conns)
}

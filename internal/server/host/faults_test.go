package host

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func TestAPanicEndsOneRoom(t *testing.T) {
	r := newFixture(t, Options{OpenRooms: []OpenRoom{{Name: "arena", Settings: longRounds(game.Arena)}}})
	ada, bob := r.player("ada"), r.player("bob")
	healthy := r.play("den", longRounds(game.Arena), bob, r.player("cy"))
	r.play("arena", lobby.Settings{}, ada).Map = nil
	before := healthy.Tick
	r.run(time.Second)
	assert.Equal(t, lobby.RoomFailed, ada.refusal.Code)
	assert.EqualValues(t, 1, r.Stats().RoomFailures)
	assert.InDelta(t, 10, int(healthy.Tick-before), 1)
	assert.Zero(t, ada.send(&netproto.Join{Room: "arena"}), "an open room comes back")
}

// FuzzClientMessages has one client send anything, while two others play. Each byte of script
// picks a message, or damages one, or lets time pass.
func FuzzClientMessages(f *testing.F) {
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
		r := newFixture(t, Options{})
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
	r := newFixture(t, Options{})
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

package host

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// BenchmarkTick measures one tick of a room of eight, from their moves to their frames.
func BenchmarkTick(b *testing.B) {
	r, settings := newFixture(b, Options{}), longRounds(game.Arena)
	for i := range 8 {
		r.player(fmt.Sprint("p", i))
	}
	state := r.play("den", settings, r.clients...)
	first := state.Tick
	var body []byte
	b.ReportAllocs()
	for b.Loop() {
		moves := netproto.Moves{Match: r.clients[0].match, Moves: tick.Moves{Through: state.Tick + 2, Seen: state.Tick}}
		body = netproto.Append(body[:0], &moves)
		for _, c := range r.clients {
			r.Receive(r.now, c.id, body[2:])
		}
		r.now = r.now.Add(settings.Period)
		r.Advance(r.now)
		r.TakeEffects()
	}
	require.InDelta(b, b.N, int(state.Tick-first), 3)
}

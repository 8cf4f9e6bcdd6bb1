package host

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

func TestASeatsNewHolderDoesNotInheritQueuedTurns(t *testing.T) {
	for name, vacate := range map[string]netproto.Message{
		"watching": &netproto.Sit{Party: lobby.Party{Watch: true}},
		"leaving":  &netproto.Leave{},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t, Options{})
			ada, bob, cy := r.player("ada"), r.player("bob"), r.player("cy")
			state := r.play("den", longRounds(game.Arena), ada, bob)
			require.Zero(t, cy.send(&netproto.Join{Room: "den", Party: lobby.Party{Watch: true}}))
			r.run(time.Second)
			turn := func(c *client, at game.Tick, dir game.Dir) {
				c.send(&netproto.Moves{Match: c.match, Moves: tick.Moves{Through: c.tick + 2, Seen: c.tick, Turns: []tick.Turn{{Tick: at, Dir: dir}}}})
			}
			last := state.Tick + 39 // nearly as far ahead as a turn is taken
			turn(ada, last, game.Up)
			require.Zero(t, ada.send(vacate))
			require.Zero(t, cy.send(&netproto.Sit{}))
			r.runUntil("cy steer", func() bool { return state.Snakes[0].Name == "cy" && state.Moving(0) })
			own := state.Tick + 4
			require.Less(t, own, last)
			turn(cy, own, game.Down)
			r.runUntil("the tick of ada's turn", func() bool { return state.Tick > last })

			played := map[game.Tick]game.Dir{}
			for _, frame := range received[*netproto.Frame](cy) {
				if dir := frame.Moves[0]; dir != game.Straight {
					played[frame.Tick] = dir
				}
			}
			assert.Equal(t, map[game.Tick]game.Dir{own: game.Down}, played)
		})
	}
}

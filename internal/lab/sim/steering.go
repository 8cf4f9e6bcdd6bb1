package sim

import (
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// randomTurnShare is how often a player turns for no reason. With the turns that it needs to
// stay alive, that makes about one tick in four.
const randomTurnShare = 0.26

// boostShare is how often a player taps the boost key, in a room that has one.
const boostShare = 0.05

// planKey picks a moment of the tick that has just begun, at which to look and maybe press.
func (c *Client) planKey() {
	step, period := c.step, c.Player.Period()
	if step == 0 || c.NoKeys {
		return
	}
	c.world.After(time.Duration(c.random.Int64N(int64(period))), func() {
		c.Do(func(now time.Time) {
			c.Player.Advance(now)
			if c.Player.Tick() == step && !c.NoKeys {
				c.auditPicture()
				state, seat := c.Player.Forecast()
				c.Player.Press(now, 0, c.chooseKey(state, seat))
				if state != nil && state.Rules.Boost && c.random.Float64() < boostShare {
					c.Player.Boost(now, 0)
				}
			}
		})
	})
}

func (c *Client) chooseKey(state *game.State, seat game.Seat) game.Dir {
	if state == nil || !state.Moving(seat) {
		return game.Straight
	}
	snake := state.Snake(seat)
	dirs := game.Dirs()
	side := dirs[(int(snake.Heading-game.Up)+1+2*c.random.IntN(2))%len(dirs)]
	free := func(dir game.Dir) bool {
		next := state.Next(snake.Head(), dir)
		return !state.Wall(next) && !state.Occupied(next)
	}
	switch {
	case c.random.Float64() < randomTurnShare && free(side):
		return side
	case free(snake.Heading):
		return game.Straight
	}
	return bots.StandIn(state, seat)
}

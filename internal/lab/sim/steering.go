package sim

import (
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// whimShare is how often a player turns for no reason. With the turns that it needs to
// stay alive, that makes about one tick in four.
const whimShare = 0.26

// planKey picks a moment of the tick that has just begun, at which to look and maybe press.
func (c *Client) planKey() {
	step, period := c.step, c.Player.Period()
	if step == 0 || c.HandsOff {
		return
	}
	c.world.After(time.Duration(c.random.Int64N(int64(period))), func() {
		c.Do(func(now time.Time) {
			if c.Player.Advance(now); c.Player.Tick() == step && !c.HandsOff {
				c.auditPicture()
				c.Player.Press(now, 0, c.choose())
			}
		})
	})
}

func (c *Client) choose() game.Dir {
	state, seat := c.Player.Outlook()
	if state == nil || !state.Moving(seat) {
		return game.Straight
	}
	snake := state.Snake(seat)
	dirs := game.Dirs()
	side := dirs[(int(snake.Heading-game.Up)+1+2*c.random.IntN(2))%len(dirs)]
	if next := state.Next(snake.Head(), side); c.random.Float64() < whimShare && !state.Wall(next) && !state.Occupied(next) {
		return side
	}
	if next := state.Next(snake.Head(), snake.Heading); !state.Wall(next) && !state.Occupied(next) {
		return game.Straight
	}
	return bots.StandIn(state, seat)
}

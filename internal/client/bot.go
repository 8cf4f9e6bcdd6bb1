package client

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// A PacedBot is a bot that is told the room's tick length before each move.
type PacedBot interface {
	SetPeriod(time.Duration)
}

// runBot asks the bot for a move after each step of the client's clock, and presses it as a key.
// A built-in bot is quick, so it first waits half a tick for newer frames.
func (c *Client) runBot() {
	for c.stepped.Wait(c.session) {
		paced, isPaced := c.options.Bot.(PacedBot)
		if !isPaced {
			wait.Sleep(c.session, c.period()/2)
		}
		state, seat, tick := c.forecast()
		if state == nil {
			continue
		}
		if room := c.Overview().Room; isPaced && room != nil {
			paced.SetPeriod(room.Settings.Period)
		}
		dir := c.options.Bot.Move(state, seat)
		c.do(func(now time.Time) {
			c.player.Advance(now)
			// A move for a tick that has gone would be played in the wrong place.
			if c.player.Tick() == tick {
				c.player.Press(now, 0, dir)
			}
		})
	}
}

func (c *Client) forecast() (*game.State, game.Seat, game.Tick) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state, seat := c.player.Forecast()
	return state, seat, c.player.Tick()
}

func (c *Client) period() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.Period()
}

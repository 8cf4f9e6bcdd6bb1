package client

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

// pilot asks the bot for a move after each step, and presses it as a key.
func (c *Client) pilot() {
	for {
		select {
		case <-c.ended.Done():
			return
		case <-c.stepped:
		}
		state, seat, step := c.outlook()
		if state == nil {
			continue
		}
		dir := c.options.Bot.Move(state, seat)
		c.do(func(now time.Time) {
			// A move for a tick that has gone would be played in the wrong place.
			if c.player.Advance(now); c.player.Tick() == step {
				c.player.Press(now, 0, dir)
			}
		})
	}
}

func (c *Client) outlook() (state *game.State, seat game.Seat, step game.Tick) {
	c.mu.Lock()
	defer c.mu.Unlock()
	state, seat = c.player.Outlook()
	return state, seat, c.player.Tick()
}

package client

import (
	"cmp"
	"context"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// Changed signals that the view has changed since the last signal was taken.
func (c *Client) Changed() <-chan struct{} { return c.changed }

// Resumed reports whether the ticket put the player back in a room.
func (c *Client) Resumed() bool { return c.resumed }

// View returns what to draw now.
func (c *Client) View() player.View {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.View(time.Now())
}

// Overview is View without the match, and much cheaper.
func (c *Client) Overview() player.View {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.Overview(time.Now())
}

// Report returns the session's figures so far.
func (c *Client) Report() player.Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.player.Report()
}

// Send gives the server a command.
func (c *Client) Send(command player.Command) {
	c.do(func(now time.Time) { c.player.Send(now, command) })
}

// Press steers the nth seat at this keyboard.
func (c *Client) Press(n int, dir game.Dir) {
	c.do(func(now time.Time) { c.player.Press(now, n, dir) })
}

// Boost takes a press, or a repeat, of the boost key for the nth seat at this keyboard.
func (c *Client) Boost(n int) { c.do(func(now time.Time) { c.player.Boost(now, n) }) }

// Emote sends an emote from the nth seat at this keyboard.
func (c *Client) Emote(n int, emote uint8) {
	c.do(func(now time.Time) { c.player.Emote(now, n, emote) })
}

// StopAfter confirms no more ticks once there have been so many in all.
func (c *Client) StopAfter(ticks int) { c.do(func(time.Time) { c.player.StopAfter(ticks) }) }

// Await returns nil once done holds for the overview. It fails when ctx or the session ends,
// or with a refusal for which fatal holds; fatal may be nil. It takes the signals of Changed.
func (c *Client) Await(ctx context.Context, done func(player.View) bool, fatal func(player.View, lobby.Code) bool) error {
	for {
		ended := context.Cause(c.session)
		v := c.Overview()
		if done(v) {
			return nil
		}
		if err := cmp.Or(v.Err, ended); err != nil {
			return err
		}
		for _, notice := range v.Notices {
			if notice.Code != lobby.NoRefusal && fatal != nil && fatal(v, notice.Code) {
				return lobby.Refusal{Code: notice.Code, Text: notice.Text}
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-c.session.Done():
		case <-c.changed:
		}
	}
}

// Package headless plays with no screen, for scripts, bots and measurements.
package headless

import (
	"context"
	"errors"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// Play enters a room with a command, gets ready for each match, and returns once so many
// ticks have been confirmed. With 0 ticks it plays until ctx ends. A client that was resumed
// stays in the room that it is in. The report holds what was played even after an error.
func Play(ctx context.Context, c *client.Client, enter player.Command, ticks int) (player.Report, error) {
	c.StopAfter(ticks)
	if !c.Resumed() {
		c.Send(enter)
	}
	regular := player.Regular{Watch: watches(enter)}
	err := await(ctx, c, func(v player.View) bool {
		if command := regular.Next(v); command != nil {
			c.Send(command)
		}
		return ticks > 0 && v.Link.Ticks >= ticks
	})
	if ticks == 0 && errors.Is(err, ctx.Err()) {
		err = nil
	}
	return c.Report(), err
}

func watches(enter player.Command) bool {
	switch enter := enter.(type) {
	case *player.Join:
		return enter.Party.Watch
	case *player.Create:
		return enter.Party.Watch
	}
	return false
}

// Rooms returns the server's room list.
func Rooms(ctx context.Context, c *client.Client) (rooms []lobby.Summary, err error) {
	c.Send(&player.List{Follow: true})
	err = await(ctx, c, func(v player.View) bool {
		rooms = v.Rooms
		return rooms != nil
	})
	return rooms, err
}

// await fails when the session ends, or when a refusal leaves the client outside any room.
func await(ctx context.Context, c *client.Client, done func(player.View) bool) error {
	for {
		v := c.Overview()
		if done(v) {
			return nil
		}
		if v.Status == player.Ended {
			return v.Err
		}
		for _, notice := range v.Notices {
			if v.Room == nil && notice.Code != lobby.NoRefusal && notice.Code != lobby.OutOfOrder {
				return lobby.Refusal{Code: notice.Code, Text: notice.Text}
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-c.Changed():
		}
	}
}

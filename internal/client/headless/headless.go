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
	ready := player.AutoReady{Watch: watches(enter)}
	err := c.Await(ctx, func(v player.View) bool {
		command := ready.Next(v)
		if command != nil {
			c.Send(command)
		}
		return ticks > 0 && v.Link.Ticks >= ticks
	}, leftOutside)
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
	err = c.Await(ctx, func(v player.View) bool {
		rooms = v.Rooms
		return rooms != nil
	}, leftOutside)
	return rooms, err
}

// leftOutside reports whether a refusal leaves the client outside any room.
func leftOutside(v player.View, code lobby.Code) bool {
	return v.Room == nil && code != lobby.OutOfOrder
}

package client

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// A View is what the client knows at one moment. It is the caller's to keep.
type View struct {
	// Room is nil outside a room.
	Room *lobby.Info
	// You is the player among the room's members.
	You lobby.MemberID
	// Seat is game.NoSeat for a spectator, and outside a room.
	Seat game.Seat
	// State is the last that the server has confirmed. It is nil outside a match.
	State *game.State
	// Forecast is the state that a press acts on: State, played on to the client's own tick, with
	// the other snakes guessed. It is nil with no snake to steer, and at a predicted collision.
	Forecast *game.State
	// Chat has the room's last 100 lines, oldest first.
	Chat []lobby.Line
	// Notices are the last 8, oldest first.
	Notices []Notice
	// RoundTrip is the time to the server and back.
	RoundTrip time.Duration
}

// A Notice is news from the server, or a refusal.
type Notice struct {
	// Number counts from 1, so that a program can tell which it has seen.
	Number int
	// Code is lobby.NoRefusal for news.
	Code lobby.Code
	Text string
}

// Look returns what the client knows now.
func (c *Client) Look() View {
	var from player.View
	v := View{Seat: game.NoSeat}
	c.session.WithPlayer(func(now time.Time, p *player.Player, _ netip.Addr) {
		from = p.View(now)
		v.Forecast, _ = p.Forecast()
	})
	v.RoundTrip = from.Link.RTT
	for _, n := range from.Notices {
		v.Notices = append(v.Notices, Notice{n.Number, n.Code, n.Text})
	}
	if from.Match != nil {
		v.State = from.Match.State
	}
	if r := from.Room; r != nil {
		r.Members, r.Occupants, r.Placings = slices.Clone(r.Members), slices.Clone(r.Occupants), slices.Clone(r.Placings)
		r.Cup.Rows, r.Idlers = slices.Clone(r.Cup.Rows), slices.Clone(r.Idlers)
		v.Room, v.You = &r.Info, r.You
		if len(r.Seats) > 0 {
			v.Seat = r.Seats[0]
		}
		for _, line := range r.Chat {
			v.Chat = append(v.Chat, line.Line)
		}
	}
	return v
}

// Wait looks now and after each change, and returns the first view for which done holds. Changes
// that come together count as one. It fails when ctx or the session ends.
func (c *Client) Wait(ctx context.Context, done func(View) bool) (v View, err error) {
	err = c.await(ctx, func(player.View) bool {
		v = c.Look()
		return done(v)
	})
	return v, err
}

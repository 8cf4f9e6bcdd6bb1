package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	driver "github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// PlayOptions say how a bot plays, and for how long.
type PlayOptions struct {
	// Matches, if set, ends play once so many have reached their results.
	Matches int
	// Ticks, if set, ends play once the server has confirmed so many since Dial.
	Ticks int
	// Confirmed has the bot wait for true states, where it would otherwise get a [View.Forecast]
	// half-way through each tick. If a frame is late, [bots.StandIn] makes that move. If frames
	// are often too late for the bot's thinking, it gets forecasts, and OnProblem is told once.
	Confirmed bool
	// OnResult is called after each match, on the goroutine that calls the bot.
	OnResult func(Result)
}

// A Result is how a match ended.
type Result struct {
	Mode game.Mode
	Map  string
	// Placings are best first.
	Placings []lobby.Placing
	// Seat was the player's, or is game.NoSeat for a spectator.
	Seat game.Seat
}

// RunOptions are those of the three steps of [Run].
type RunOptions struct {
	Dial Options
	Join JoinOptions
	Play PlayOptions
}

// Run dials, joins, plays until ctx ends or a limit is reached, and says goodbye.
func Run(ctx context.Context, address string, bot bots.Bot, o RunOptions) error {
	c, err := Dial(ctx, address, o.Dial)
	if err != nil {
		return err
	}
	err = c.Join(ctx, o.Join)
	if err == nil {
		err = c.Play(ctx, bot, o.Play)
	}
	return cmp.Or(err, c.Close())
}

// Play gets ready for each match in the client's room, and calls the bot in each tick, on the
// caller's goroutine. With a nil bot, nothing steers. A move that misses its tick is dropped.
//
// It returns nil at the first limit, or with no limits when ctx ends. It fails if the client
// loses its room or its server. Only one call may run at a time.
func (c *Client) Play(ctx context.Context, bot bots.Bot, o PlayOptions) error {
	if o.Matches < 0 || o.Ticks < 0 {
		return fmt.Errorf("cannot play %d matches or %d ticks: a limit is 0 for none, or more", o.Matches, o.Ticks)
	}
	c.mu.Lock()
	ready := player.AutoReady{Watch: c.watching}
	c.mu.Unlock()
	first := c.session.Overview()
	c.warnIfEndless(first.Room, o)
	progress := progress{PlayOptions: o, finished: first.Finished}
	pilot, stepped := driver.Pilot{Bot: bot, Confirmed: o.Confirmed, OnProblem: c.onProblem}, c.session.Stepped()
	if bot == nil {
		stepped = nil
	}
	for noticed := lastNotice(first).Number; ; {
		changed, ended := c.changes()
		v := c.session.Overview()
		switch {
		case progress.done(v):
			return nil
		case ctx.Err() != nil && o.Matches == 0 && o.Ticks == 0:
			return nil
		case ctx.Err() != nil || ended != nil:
			return cmp.Or(ctx.Err(), ended)
		case v.Room == nil:
			return whyOutside(v, noticed)
		}
		noticed = lastNotice(v).Number
		if command := ready.Next(v); command != nil {
			c.session.Send(command)
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-stepped:
			pilot.Move(ctx, c.session.Client)
		}
	}
}

func (c *Client) warnIfEndless(room *player.Room, o PlayOptions) {
	if o.Matches > 0 && room != nil && room.Settings.Cup == 0 && room.Settings.Rules.Mode.DropIn() && room.Settings.Rules.TimeLimit == 0 {
		c.onProblem(fmt.Errorf("the room %s plays %s with no time limit, so its match has no end of its own", room.Name, room.Settings.Rules.Mode))
	}
}

// whyOutside returns what the server said as it put the player out, if that came after a notice.
func whyOutside(v player.View, noticed int) error {
	for _, n := range v.Notices {
		if n.Number > noticed && n.Code != lobby.OutOfOrder {
			return lobby.Refusal{Code: n.Code, Text: n.Text}
		}
	}
	return errors.New("the client is not in a room")
}

// A progress counts toward the limits of one call of Play.
type progress struct {
	PlayOptions
	finished int // the session's count, when last seen
	results  int
}

// done passes on the results that are new, and reports whether a limit has been reached.
func (p *progress) done(v player.View) bool {
	for _, r := range v.Results[max(0, len(v.Results)-(v.Finished-p.finished)):] {
		if p.OnResult != nil {
			p.OnResult(Result{r.Mode, r.Map, slices.Clone(r.Placings), r.Seat})
		}
		p.results++
		if p.results == p.Matches {
			return true
		}
	}
	p.finished = v.Finished
	return p.Ticks > 0 && v.Link.Ticks >= p.Ticks
}

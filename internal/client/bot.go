package client

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// A PacedBot is a bot that is told the room's tick length before each move.
type PacedBot interface {
	SetPeriod(time.Duration)
}

// A Pilot has a bot steer the player's own seat.
type Pilot struct {
	// Bot may be a PacedBot.
	Bot bots.Bot
	// Confirmed shows the bot no forecast, as long as the link and its thinking fit in a tick.
	Confirmed bool
	// OnProblem, if set, is told once that they do not.
	OnProblem func(error)

	timing botTiming
	tick   game.Tick // the last that it was called for
	frames int       // how many had been confirmed by then
	told   bool
}

// Stepped signals that the client's clock has stepped, so that a [Pilot] has a move to make.
func (c *Client) Stepped() <-chan struct{} { return c.stepped }

func (c *Client) runBot() {
	pilot := Pilot{Bot: c.options.Bot, Confirmed: c.options.Confirmed, OnProblem: c.options.OnProblem}
	for c.stepped.Wait(c.session) {
		pilot.Move(c.session, c)
	}
}

// Move waits for newer frames, asks the bot for its next move, and presses it as a key.
func (p *Pilot) Move(ctx context.Context, c *Client) {
	clock := c.readClock()
	if clock.tick == p.tick || clock.next.IsZero() {
		return
	}
	p.tick = clock.tick
	// A bot that must not be shown a guess gives the frame as long as it usually can spare.
	onlyTrue, thinking := p.Confirmed && p.timing.fits(), p.timing.long()
	if onlyTrue {
		thinking = p.timing.usual()
	}
	askBy := clock.next.Add(-thinking - clock.period/10) // a tenth is for late timers
	if p.Confirmed {
		c.awaitFrame(ctx, askBy)
	} else {
		wait.Sleep(ctx, min(clock.period/2, time.Until(askBy)))
	}
	state, seat, confirmed := c.forecast(p.tick)
	if state == nil || ctx.Err() != nil {
		return
	}
	moving := state.Moving(seat)
	var dir game.Dir
	if onlyTrue && !confirmed {
		dir = bots.StandIn(state, seat) // so that one late frame does not leave the snake unsteered
	} else {
		dir = p.ask(c, state, seat)
	}
	late := !c.pressIn(p.tick, dir) || !confirmed
	link := c.Overview().Link
	if link.Ticks == p.frames {
		return // an outage says nothing of how the ping and the bot fit in a tick
	}
	p.frames = link.Ticks
	p.timing.addTick(late)
	if p.Confirmed && late && !onlyTrue && moving {
		p.tellOnce(link.RTT, clock.period)
	}
}

func (p *Pilot) ask(c *Client, state *game.State, seat game.Seat) game.Dir {
	if paced, isPaced := p.Bot.(PacedBot); isPaced {
		if room := c.Overview().Room; room != nil {
			paced.SetPeriod(room.Settings.Period)
		}
	}
	moving, asked := state.Moving(seat), time.Now()
	dir := p.Bot.Move(state, seat)
	if moving {
		p.timing.addThought(time.Since(asked))
		dir = cmp.Or(dir, state.Snakes[seat].Course()) // straight on keeps up a boost, as in the rules
	}
	return dir
}

func (p *Pilot) tellOnce(rtt, period time.Duration) {
	if p.told || p.OnProblem == nil {
		return
	}
	p.told = true
	ms := func(d time.Duration) string { return text.Duration(max(d.Round(time.Millisecond), time.Millisecond)) }
	p.OnProblem(fmt.Errorf("the bot is sent guessed boards, since a ping of %s and its %s of thinking leave too little of a %s tick; "+
		"try a longer tick, a nearer server or a shorter timeout", ms(rtt), ms(p.timing.usual()), ms(period)))
}

// A clockReading is where the client's clock stands.
type clockReading struct {
	tick   game.Tick
	period time.Duration
	// next is when the tick ends, or zero while the clock stands still.
	next time.Time
	// confirmed is set once the tick's frame has been played.
	confirmed bool
}

func (c *Client) readClock() clockReading {
	c.mu.Lock()
	defer c.mu.Unlock()
	return clockReading{c.player.Tick(), c.player.Period(), c.player.NextStep(), c.player.TickConfirmed()}
}

// awaitFrame returns once the client's own tick is confirmed, or at the deadline.
func (c *Client) awaitFrame(ctx context.Context, deadline time.Time) {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	for !c.readClock().confirmed && c.revised.Wait(ctx) {
		continue
	}
}

// forecast returns nil if the tick has gone. The forecast of a confirmed tick is the confirmed state.
func (c *Client) forecast(tick game.Tick) (state *game.State, seat game.Seat, confirmed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.player.Tick() == tick {
		state, seat = c.player.Forecast()
	}
	return state, seat, c.player.TickConfirmed()
}

// pressIn drops a move for a tick that has gone, since it would be played in the wrong place.
func (c *Client) pressIn(tick game.Tick, dir game.Dir) (pressed bool) {
	c.do(func(now time.Time) {
		c.player.Advance(now)
		pressed = c.player.Tick() == tick
		if pressed {
			c.player.Press(now, 0, dir)
		}
	})
	return pressed
}

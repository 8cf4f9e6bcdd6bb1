package netproto

import (
	"errors"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
)

const (
	// maxEvents is above a round's beginning with every seat changing hands.
	maxEvents = 511
	// lastEvent is the last kind of event whose fields this release knows.
	lastEvent = game.RoundBegins
	// wideItemAppears stands for ItemAppears with an item that does not fit itemBits.
	wideItemAppears        game.EventKind = 15
	itemBits, wideItemBits                = 2, 8
)

var errUnknownEvent = errors.New("an event's kind is unknown")

// Frame is a sealed tick. If it has a kind of event from a later release, its Events end
// with that one, as only a Kind, since what follows cannot be found.
type Frame struct {
	Match MatchID
	Tick  game.Tick
	// Hash is game.Hash.Byte of the state after the frame.
	Hash uint8
	// Feedback is for this client alone. Its Tick is 0 where there is none.
	Feedback tick.Feedback
	Change   tick.PaceChange
	// Busy says that the server or this client's link is overloaded, so that copies of anything would do harm.
	Busy bool
	game.Frame
}

func (*Frame) kind() kind { return kindFrame }
func (m *Frame) code(c *coder) {
	number(c, &m.Match, 8)
	c.tick(&m.Tick)
	number(c, &m.Hash, 8)
	if c.present(m.Feedback.Tick != 0) {
		c.nearTick(&m.Feedback.Tick, m.Tick, 16)
		c.signedMillis(&m.Feedback.Early)
	}
	c.paceChange(&m.Change)
	c.moves(&m.Moves)
	if c.present(len(m.Events) > 0) {
		list(c, &m.Events, 9, maxEvents, c.event)
	}
	if c.reading && errors.Is(c.err, errUnknownEvent) {
		c.err = nil
		return
	}
	c.lastFlag(&m.Busy)
	c.boosts(len(m.Moves), func(seat int) *game.Dir { return &m.Moves[seat] })
}

// moves lists only the snakes that turned, each after a 1 bit, and ends with a 0 bit.
func (c *coder) moves(moves *game.Moves) {
	if c.reading {
		for c.present(false) {
			var seat game.Seat
			c.seat(&seat)
			c.move(&moves[seat])
		}
		return
	}
	for i := range moves {
		if seat := game.Seat(i); moves[seat] != game.Straight {
			c.present(true)
			c.seat(&seat)
			c.move(&moves[seat])
		}
	}
	c.present(false)
}

func (c *coder) event(e *game.Event) {
	kind, bits := e.Kind, itemBits
	if kind == game.ItemAppears && isWide(e.Item) {
		kind = wideItemAppears
	}
	number(c, &kind, 4)
	if kind == wideItemAppears {
		kind, bits = game.ItemAppears, wideItemBits
	}
	if c.reading {
		e.Kind = kind
	}
	if e.Kind > lastEvent {
		c.fail(errUnknownEvent)
		return
	}
	if kind != game.ItemAppears && kind != game.RoundBegins {
		c.seat(&e.Seat)
	}
	switch kind {
	case game.ItemAppears:
		c.point(&e.At)
		number(c, &e.Item, bits)
	case game.SnakeSpawns:
		c.point(&e.At)
		c.dir(&e.Heading)
		c.tick(&e.Tick)
	case game.PlayerJoins:
		c.player(&e.Player)
	case game.HandBack, game.RoundBegins:
		c.tick(&e.Tick)
	case game.PlayerLeaves, game.StandInSteers:
	}
}

func isWide(item game.ItemKind) bool { return item>>itemBits != 0 }

// nearTick codes a tick as its distance from another, in two's complement.
func (c *coder) nearTick(t *game.Tick, base game.Tick, bits int) {
	half := int64(1) << (bits - 1)
	distance := min(max(int64(*t)-int64(base), -half), half-1) & (2*half - 1)
	number(c, &distance, bits)
	if c.reading {
		near := int64(base) + (distance ^ half) - half
		c.require(near >= 0 && near <= int64(game.Never), "a tick")
		*t = game.Tick(near)
	}
}

func (c *coder) paceChange(change *tick.PaceChange) {
	if c.present(change.From != 0) {
		c.tick(&change.From)
		c.period(&change.Period)
	}
}

func (c *coder) period(d *time.Duration) {
	c.millis(d, 10)
	c.require(*d >= tick.MinPeriod/2 && *d <= tick.MaxPeriod, "a tick's length")
}

package netproto

import (
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
)

// snapshotPart leaves room in a message for the other fields, and for later ones.
const snapshotPart = 60_000

// A MatchID tells a match's messages from those of the one before, since a datagram can
// overtake TCP. A match also gets a new one when its timeline starts again after a pause.
type MatchID uint8

// Snapshot carries a position, or one part of it. The parts come in order.
type Snapshot struct {
	Match  MatchID
	Map    MapID
	Timing tick.Timing
	// More is set on every part but the last.
	More bool
	Data []byte
}

func (*Snapshot) kind() kind { return kindSnapshot }
func (m *Snapshot) code(c *coder) {
	number(c, &m.Match, 8)
	number(c, &m.Map, 16)
	c.millis(&m.Timing.Now, 40)
	c.tick(&m.Timing.Next)
	c.millis(&m.Timing.Due, 40)
	c.period(&m.Timing.Period)
	c.paceChange(&m.Timing.Change)
	c.flag(&m.More)
	c.bytes(&m.Data, 16, snapshotPart)
}

// Split returns the messages that carry m, whose Data may be too long for one.
func (m Snapshot) Split() (parts []*Snapshot) {
	for rest := m.Data; len(parts) == 0 || len(rest) > 0; {
		part, n := m, min(len(rest), snapshotPart)
		part.Data, rest = rest[:n], rest[n:]
		part.More = len(rest) > 0
		parts = append(parts, &part)
	}
	return parts
}

// Gather appends m's part to those before it.
func (m *Snapshot) Gather(before []byte) ([]byte, error) {
	if len(before)+len(m.Data) > MaxSnapshot {
		return nil, fmt.Errorf("a snapshot is longer than %d bytes", MaxSnapshot)
	}
	return append(before, m.Data...), nil
}

// EncodePosition returns a snapshot's data, without the map. It returns nil for a position
// that does not fit the wire, which no [game.State] has.
func EncodePosition(p game.Position) []byte {
	var c coder
	c.position(&p)
	if c.err != nil {
		return nil
	}
	return c.buf
}

// DecodePosition reads a snapshot's data, and checks it against its map.
func DecodePosition(data []byte, m *game.Map) (state *game.State, err error) {
	p, c := game.Position{Map: m}, coder{buf: data, reading: true}
	c.position(&p)
	if c.err == nil {
		state, c.err = game.NewState(p)
	}
	if c.err != nil {
		return nil, fmt.Errorf("a snapshot is malformed: %w", c.err)
	}
	return state, nil
}

func (c *coder) position(p *game.Position) {
	c.rules(&p.Rules)
	c.tick(&p.Tick)
	number(c, &p.Round, 8)
	c.tick(&p.RoundStart)
	c.tick(&p.RoundEnd)
	number(c, &p.Winners, 32)
	c.flag(&p.Over)
	list(c, &p.Snakes, 6, game.MaxSeats, c.snake)
	c.items(&p.Items)
	c.boostState(p)
}

// items widens every kind if one does not fit itemBits, and says so with a count that no
// map can hold.
func (c *coder) items(items *[]game.Item) {
	const countBits = 15
	bits := itemBits
	if c.escape(slices.ContainsFunc(*items, func(item game.Item) bool { return isWide(item.Kind) }), countBits) {
		bits = wideItemBits
	}
	list(c, items, countBits, game.MaxSide*game.MaxSide, func(item *game.Item) {
		c.point(&item.At)
		number(c, &item.Kind, bits)
	})
}

func (c *coder) snake(s *game.Snake) {
	c.flag(&s.Seated)
	if !s.Seated {
		return
	}
	c.player(&s.Player)
	number(c, &s.Score, 32)
	number(c, &s.Kills, 16)
	number(c, &s.Wins, 8)
	number(c, &s.Longest, 16)
	c.tick(&s.StandInUntil)
	if c.present(s.Death.Tick != 0) {
		c.death(&s.Death)
	}
	c.flag(&s.Alive)
	if !s.Alive {
		return
	}
	c.dir(&s.Heading)
	c.tick(&s.Start)
	c.tick(&s.GhostUntil)
	number(c, &s.Hunger, 7)
	list(c, &s.Body, 13, game.MaxLength, c.point)
}

func (c *coder) death(d *game.Death) {
	c.tick(&d.Tick)
	enum(c, &d.Cause, 3, "the cause")
	if c.present(d.By != game.NoSeat) {
		c.seat(&d.By)
	} else if c.reading {
		d.By = game.NoSeat
	}
}

func (c *coder) player(p *game.Player) {
	enum(c, &p.Colour, 5, "the colour")
	enum(c, &p.Team, 2, "the team")
	c.flag(&p.Bot)
	c.name(&p.Name)
}

func (c *coder) rules(r *game.Rules) {
	enum(c, &r.Mode, 4, "the mode")
	number(c, &r.Rounds, 4)
	number(c, &r.Teams, 3)
	c.flag(&r.Wrap)
	c.flag(&r.Hunger)
	c.flag(&r.Pickups)
	enum(c, &r.Food, 2, "the amount of food")
	number(c, &r.TimeLimit, 16)
}

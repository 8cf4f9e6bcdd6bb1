package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Position is a match at one tick, as plain data: what a snapshot carries.
type Position struct {
	Rules Rules
	Map   *Map
	// Tick is the last tick played.
	Tick Tick
	// Snakes is indexed by seat, and reaches as far as the highest seat ever taken.
	Snakes []Snake
	// Items are sorted by row, then by column.
	Items []Item
	// Round counts from 1. It is 0 until the first one is announced.
	Round uint8
	// RoundStart is the first tick in which this round's snakes move.
	RoundStart Tick
	// RoundEnd is the tick that ended this round, or 0 while it goes on.
	RoundEnd Tick
	// Winners took the round that ended or, once Over, the match. Nobody means a draw.
	Winners SeatSet
	Over    bool
}

// A State is a position that can be played on. Read its fields freely, and change it
// only through its methods.
type State struct {
	Position
	cells []cell // by Map.index
	inset int16  // the outer rings that are wall in this tick
}

// A cell indexes the position, so that a step need not search the bodies.
type cell struct {
	bodies  uint16 // cells of living snakes here, ghosts too
	hasItem bool
}

// NewState checks a position and returns a state with its own copy of it. A position
// with only Rules and Map is a match about to begin.
func NewState(p Position) (*State, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	s := &State{Position: p, cells: make([]cell, len(p.Map.tiles))}
	s.inset = s.insetAt(s.Tick)
	s.Snakes, s.Items = slices.Clone(p.Snakes), nil
	for i := range s.Snakes {
		snake := &s.Snakes[i]
		snake.Body = slices.Clone(snake.Body)
		if snake.Alive {
			s.occupy(snake.Body)
		}
	}
	for _, item := range p.Items {
		s.putItem(item)
	}
	return s, nil
}

func (p *Position) check() error {
	if p.Map == nil {
		return errors.New("the position has no map")
	}
	if len(p.Snakes) > MaxSeats {
		return fmt.Errorf("the position has %d snakes; the most is %d", len(p.Snakes), MaxSeats)
	}
	offMap := func(at Point) bool { return !p.Map.Contains(at) }
	for seat, snake := range p.Snakes {
		switch {
		case snake.Heading > Left || snake.Colour >= Colours || snake.Team >= MaxTeams || snake.Hunger > StarveTicks:
			return fmt.Errorf("snake %d has a heading, colour, team or hunger out of range", seat)
		case snake.Fuel >= BoostTicks || !p.Rules.Boost && (snake.Boosting || snake.Fuel > 0):
			return fmt.Errorf("snake %d has more boost than the rules allow", seat)
		case !snake.Alive:
		case !snake.Seated || snake.Heading == Straight:
			return fmt.Errorf("snake %d is alive, but has no player or no heading", seat)
		case len(snake.Body) == 0 || len(snake.Body) > MaxLength:
			return fmt.Errorf("snake %d has %d cells; it must have from 1 to %d", seat, len(snake.Body), MaxLength)
		case slices.ContainsFunc(snake.Body, offMap):
			return fmt.Errorf("snake %d has a cell off the map", seat)
		}
	}
	if slices.ContainsFunc(p.Items, func(item Item) bool { return offMap(item.At) }) {
		return errors.New("an item is off the map")
	}
	return p.Rules.Check()
}

// Clone returns a state that shares nothing that changes with s.
func (s *State) Clone() *State {
	clone := new(State)
	clone.CopyFrom(s)
	return clone
}

// CopyFrom makes s equal to from, reusing the memory that s has.
func (s *State) CopyFrom(from *State) {
	CopyPosition(&s.Position, &from.Position)
	s.cells, s.inset = append(s.cells[:0], from.cells...), from.inset
}

// CopyPosition makes to equal to from, reusing the memory that to has. For a state, use [State.CopyFrom].
func CopyPosition(to, from *Position) {
	snakes := slices.Grow(to.Snakes[:0], len(from.Snakes))[:len(from.Snakes)]
	for i := range snakes {
		body := append(snakes[i].Body[:0], from.Snakes[i].Body...)
		snakes[i] = from.Snakes[i]
		snakes[i].Body = body
	}
	items := append(to.Items[:0], from.Items...)
	*to = *from
	to.Snakes, to.Items = snakes, items
}

// Snake returns the snake in a seat, or nil if nobody sits there.
func (s *State) Snake(seat Seat) *Snake {
	if int(seat) < len(s.Snakes) && s.Snakes[seat].Seated {
		return &s.Snakes[seat]
	}
	return nil
}

// Playing reports whether a round has been announced and has not ended.
func (s *State) Playing() bool { return s.Round > 0 && s.RoundEnd == 0 }

// Moving reports whether a seat's snake will move in the next tick.
func (s *State) Moving(seat Seat) bool {
	snake := s.Snake(seat)
	return snake != nil && snake.Alive && snake.Start <= s.Tick+1 && s.Playing()
}

// Deadline returns the last tick of this round, or Never. It comes forward when only
// bots are left alive.
func (s *State) Deadline() Tick {
	switch {
	case !s.mode().dropIn:
		return min(s.RoundStart+cmp.Or(s.Rules.TimeLimit, defaultRoundLimit)-1, s.botsAloneUntil())
	case s.Rules.TimeLimit > 0:
		return s.RoundStart + s.Rules.TimeLimit - 1
	}
	return Never
}

// Next returns where a head at p lands after a move in direction d, through wrapping
// edges and portals. The result may be off the map.
func (s *State) Next(p Point, d Dir) Point { return s.Map.next(p, d, s.Rules.Wrap) }

// Wall reports whether p is off the map, a wall, or in a ring that has closed.
func (s *State) Wall(p Point) bool { return s.Map.Wall(p) || s.inRings(p, s.inset) }

// WallAt is Wall as it will be in tick t of this round.
func (s *State) WallAt(p Point, t Tick) bool { return s.Map.Wall(p) || s.inRings(p, s.insetAt(t)) }

// Occupied reports whether a living snake, ghost or not, has a cell at p.
func (s *State) Occupied(p Point) bool { return s.Map.Contains(p) && s.cell(p).bodies > 0 }

func (s *State) mode() *modeRules { return s.Rules.Mode.rules() }

func (s *State) cell(p Point) *cell { return &s.cells[s.Map.index(p)] }

func (s *State) insetAt(t Tick) int16 {
	if s.RoundEnd != 0 {
		t = min(t, s.RoundEnd)
	}
	if inset := s.mode().inset; inset != nil && s.Round > 0 && t >= s.RoundStart {
		return inset(t - s.RoundStart)
	}
	return 0
}

func (s *State) inRings(p Point, rings int16) bool {
	return rings > 0 && min(p.X, p.Y, int16(s.Map.Width())-1-p.X, int16(s.Map.Height())-1-p.Y) < rings
}

func (s *State) occupy(body []Point) {
	for _, p := range body {
		if s.Map.Contains(p) {
			s.cell(p).bodies++
		}
	}
}

func (s *State) vacate(body []Point) {
	for _, p := range body {
		if s.Map.Contains(p) {
			s.cell(p).bodies--
		}
	}
}

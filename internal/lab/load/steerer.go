package load

import (
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// A snake turns once in turnEvery ticks, and by up to turnsOwed more or less for a while.
	turnEvery, turnsOwed = 4, 3
	// sight is how many cells ahead a snake looks.
	sight = 6
	// near is how many free cells ahead are too few to go on.
	near = 2
	// maxWinding is a U-turn.
	maxWinding = 2
	// turnWithin is how many ticks a press has to show in a frame before it is given up.
	turnWithin = 3
)

// A steerer keeps a snake alive at little cost. It is the client's recorder, so it reads
// the confirmed state in place, where a bot would need a copy and a goroutine.
type steerer struct {
	press func(after time.Duration, dir game.Dir)
	// alive counts the ticks in which the snake moved under its own steering.
	alive atomic.Int64

	random  *rand.Rand
	seat    game.Seat
	turning game.Dir
	until   game.Tick
	owed    int // in ticks
	// winding is the latest turns to the right less those to the left. A snake that never
	// winds far does not run into itself.
	winding int
}

func newSteerer(seed uint64) *steerer {
	return &steerer{random: rand.New(rand.NewPCG(seed, 0)), seat: game.NoSeat}
}

func (s *steerer) Begin(_ *game.State, _ string, mine []game.Seat, _ time.Duration) {
	if s.seat, s.until = game.NoSeat, 0; len(mine) > 0 {
		s.seat = mine[0]
	}
}

func (s *steerer) End() {}

// Frame presses as a person does: at any moment of the tick, or at once in a fright.
func (s *steerer) Frame(_ *game.Frame, state *game.State, period time.Duration) {
	dir, urgent := s.choose(state)
	if dir == game.Straight {
		return
	}
	var delay time.Duration
	if !urgent {
		delay = time.Duration(s.random.Int64N(int64(period)))
	}
	s.press(delay, dir)
}

func (s *steerer) choose(state *game.State) (dir game.Dir, urgent bool) {
	snake := state.Snake(s.seat)
	if snake == nil || !snake.Alive || !state.Moving(s.seat) || snake.StandIn(state.Tick+1) {
		return game.Straight, false
	}
	s.alive.Add(1)
	s.owed = min(s.owed+1, turnsOwed*turnEvery)
	if state.Tick < s.until && snake.Heading != s.turning {
		return game.Straight, false
	}
	ahead := s.room(state, snake.Head(), snake.Heading)
	if ahead > near && s.random.IntN(2*turnEvery) >= s.owed {
		return game.Straight, false
	}
	side := s.pickSide(state, snake, ahead)
	if side == 0 {
		return game.Straight, false
	}
	s.turning, s.until = turn(snake.Heading, side), state.Tick+turnWithin
	s.owed = max(s.owed-turnEvery, -turnsOwed*turnEvery)
	s.winding = max(-maxWinding, min(maxWinding, s.winding+side))
	return s.turning, ahead < near
}

// pickSide returns 1 for right, -1 for left, or 0 if neither is worth turning for.
func (s *steerer) pickSide(state *game.State, snake *game.Snake, ahead int) (best int) {
	most := math.MinInt
	for _, side := range [...]int{1, -1} {
		dir := turn(snake.Heading, side)
		room := s.room(state, snake.Head(), dir)
		if ahead >= near { // the press may come a tick late, and so a cell further on
			room = min(room, s.room(state, state.Next(snake.Head(), snake.Heading), dir)+1)
		}
		wound := max(0, side*s.winding)
		if room <= ahead && (room < sight-near || wound == maxWinding) {
			continue
		}
		if worth := 2*room - 3*wound + s.random.IntN(2); worth > most {
			best, most = side, worth
		}
	}
	return best
}

func turn(heading game.Dir, side int) game.Dir { return game.Dirs()[(int(heading-game.Up)+side+4)%4] }

// room counts the free cells in a line, up to sight. One that another head can reach
// next is not free.
func (s *steerer) room(state *game.State, from game.Point, dir game.Dir) int {
	for n := range sight {
		if from = state.Next(from, dir); state.Wall(from) || state.Occupied(from) || n < near && s.contested(state, from) {
			return n
		}
	}
	return sight
}

func (s *steerer) contested(state *game.State, p game.Point) bool {
	for seat := range state.Snakes {
		if other := &state.Snakes[seat]; other.Alive && game.Seat(seat) != s.seat && other.Head().Distance(p) == 1 {
			return true
		}
	}
	return false
}

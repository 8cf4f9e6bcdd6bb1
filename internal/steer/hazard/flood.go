package hazard

import (
	"iter"
	"math"

	"github.com/snakewire/snakewire/game"
)

const (
	// MaxSpace bounds each flood, so that a large map costs no more than a small one.
	MaxSpace = 512
	// MinSpace is the space that even the shortest snake wants ahead of it.
	MinSpace = 8
	// mealMargin is how many meals another snake may have before its tail is due to leave a cell.
	mealMargin = 2

	// maxWait marks a cell that stays covered for as long as a flood looks ahead.
	maxWait = math.MaxUint8
	// closed marks a wall, or a cell that this flood has reached. Not even a ghost enters it.
	closed = maxWait + 1
)

// A Flood searches the board breadth first for one snake, knowing when each body will have
// moved on. The zero value is ready for [Flood.Load], and keeps its memory between loads.
type Flood struct {
	grid
	state *game.State
	// opens is the first move from now on which a head may enter each cell.
	opens []uint16
	// left is opens, less the cells that the flood in hand has reached.
	left  []uint16
	queue []Reached
	// ghostMoves is how many more moves the snake passes through bodies.
	ghostMoves uint16
	// rings is set if walls will close in within the moves that a flood looks ahead.
	rings bool
}

// Reached is a cell that a flood reached, and the first move of the path to it.
type Reached struct {
	At    game.Point
	First game.Dir
	moves uint8
}

// Load prepares floods for a seat's snake. It keeps the state, which must not change meanwhile.
func (f *Flood) Load(s *game.State, seat game.Seat) {
	f.layOut(s)
	f.state, f.opens = s, append(f.opens[:0], f.walls...)
	f.ghostMoves = uint16(TicksUntil(s, s.Snakes[seat].GhostUntil))
	f.rings = s.WallAt(f.outermost, s.Tick+maxWait)
	cover := func(p game.Point, moves int) {
		f.opens[f.index(p)] = max(f.opens[f.index(p)], uint16(min(moves, maxWait)))
	}
	for i := range s.Snakes {
		snake := &s.Snakes[i]
		if !snake.Alive {
			continue
		}
		body, wait := snake.Body, TicksUntil(s, snake.Start)
		if s.Rules.Mode.KeepsTail() {
			wait = maxWait
		}
		if game.Seat(i) != seat {
			wait += mealMargin
			// Another snake may take any cell beside its head, and close a way out.
			for _, d := range game.Dirs() {
				cover(s.Next(body[0], d), wait+len(body))
			}
		}
		for j, p := range body {
			cover(p, wait+len(body)-j)
		}
	}
}

// TicksUntil counts the ticks that will be played before tick t, up to 255.
func TicksUntil(s *game.State, t game.Tick) int {
	if t <= s.Tick {
		return 0
	}
	return int(min(t-s.Tick-1, maxWait))
}

// Space counts the cells that the head can reach after a move to p, up to need.
func (f *Flood) Space(p game.Point, need int) int {
	f.start(Reached{At: p})
	for i := 0; i < len(f.queue) && len(f.queue) < need; i++ {
		f.spread(f.queue[i])
	}
	return min(len(f.queue), need)
}

// Exits counts the ways on after a move to p.
func (f *Flood) Exits(p game.Point) (n int) {
	for _, d := range game.Dirs() {
		q := f.state.Next(p, d)
		if f.opens[f.index(q)] <= f.passable(2) && !f.state.WallAt(q, f.state.Tick+2) {
			n++
		}
	}
	return n
}

// From yields the cells that can be reached by way of the given first moves, nearest first.
func (f *Flood) From(first ...Reached) iter.Seq[Reached] {
	return func(yield func(Reached) bool) {
		f.start(first...)
		for i := 0; i < len(f.queue) && len(f.queue) < MaxSpace && yield(f.queue[i]); i++ {
			f.spread(f.queue[i])
		}
	}
}

func (f *Flood) start(first ...Reached) {
	f.left, f.queue = append(f.left[:0], f.opens...), f.queue[:0]
	for _, v := range first {
		if i := f.index(v.At); f.left[i] != closed {
			f.left[i] = closed
			f.queue = append(f.queue, Reached{v.At, v.First, 1})
		}
	}
}

// passable returns the highest value in opens that a head may enter on a move.
func (f *Flood) passable(move uint8) uint16 {
	if uint16(move) <= f.ghostMoves {
		return maxWait
	}
	return uint16(move)
}

func (f *Flood) spread(from Reached) {
	moves, here := min(from.moves+1, maxWait-1), f.index(from.At)
	limit, jumps := f.passable(moves), f.jumps[here]
	for n, step := range f.steps {
		i, d := here+step, game.Up+game.Dir(n)
		if !jumps && f.left[i] > limit {
			continue
		}
		p := from.At.Add(d)
		if jumps {
			p = f.state.Next(from.At, d)
			i = f.index(p)
		}
		if f.left[i] <= limit && (!f.rings || !f.state.WallAt(p, f.state.Tick+game.Tick(moves))) {
			f.left[i] = closed
			f.queue = append(f.queue, Reached{p, from.First, moves})
		}
	}
}

// SpaceNeeded returns the space in which a snake can turn round at its ease.
func SpaceNeeded(s *game.State, snake *game.Snake) int {
	if s.Rules.Mode.KeepsTail() {
		return MaxSpace / 2
	}
	return min(2*len(snake.Body)+MinSpace, MaxSpace)
}

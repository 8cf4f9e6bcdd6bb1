package bots

import (
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
)

const (
	// floodCells bounds each flood fill, so that a large map costs no more than a small one.
	floodCells = 512
	// maxWait marks a cell that stays covered for as long as a flood fill looks ahead.
	maxWait = math.MaxUint8
	// mealMargin is how many meals another snake may have before its tail is due to leave a cell.
	mealMargin = 2
)

// A floodFill is a breadth-first search of the board from one snake's head. It knows when
// each body will have moved on.
type floodFill struct {
	width int
	// opens is the first move from now on which a head may enter each cell.
	opens []uint8
	seen  []uint64
	queue []reachedCell
	// ghostMoves is how many more moves the snake passes through bodies.
	ghostMoves int
}

// A reachedCell is a cell that a flood reached, on which move, and which way that path set out.
type reachedCell struct {
	at    game.Point
	moves uint8
	first game.Dir
}

func (f *floodFill) load(s *game.State, seat game.Seat) {
	f.width = s.Map.Width()
	cells := f.width * s.Map.Height()
	f.opens = slices.Grow(f.opens[:0], cells)[:cells]
	f.seen = slices.Grow(f.seen[:0], cells/64+1)[:cells/64+1]
	clear(f.opens)
	f.ghostMoves = ticksUntil(s, s.Snakes[seat].GhostUntil)
	for i := range s.Snakes {
		snake := &s.Snakes[i]
		if !snake.Alive {
			continue
		}
		wait := ticksUntil(s, snake.Start)
		if game.Seat(i) != seat {
			wait += mealMargin
		}
		if s.Rules.Mode.KeepsTail() {
			wait = maxWait
		}
		for j, p := range snake.Body {
			opens := &f.opens[f.index(p)]
			*opens = max(*opens, uint8(min(wait+len(snake.Body)-j, maxWait)))
		}
		if game.Seat(i) == seat {
			continue
		}
		// Another snake may take any cell beside its head, and close a way out.
		for _, d := range game.Dirs() {
			if p := s.Next(snake.Head(), d); s.Map.Contains(p) {
				f.opens[f.index(p)] = max(f.opens[f.index(p)], uint8(min(wait+len(snake.Body), maxWait)))
			}
		}
	}
}

// ticksUntil counts the ticks that will be played before tick t, up to maxWait.
func ticksUntil(s *game.State, t game.Tick) int {
	if t <= s.Tick {
		return 0
	}
	return int(min(t-s.Tick-1, maxWait))
}

func (f *floodFill) index(p game.Point) int { return int(p.Y)*f.width + int(p.X) }

// open reports whether a head may enter p on the given move from now.
func (f *floodFill) open(s *game.State, p game.Point, move uint8) bool {
	return !s.WallAt(p, s.Tick+game.Tick(move)) && (f.opens[f.index(p)] <= move || int(move) <= f.ghostMoves)
}

func (f *floodFill) restart() {
	clear(f.seen)
	f.queue = f.queue[:0]
}

func (f *floodFill) add(next reachedCell) {
	if i := f.index(next.at); f.seen[i/64]&(1<<(i%64)) == 0 {
		f.seen[i/64] |= 1 << (i % 64)
		f.queue = append(f.queue, next)
	}
}

func (f *floodFill) spread(s *game.State, from reachedCell) {
	moves := min(from.moves+1, maxWait-1)
	for _, d := range game.Dirs() {
		if p := s.Next(from.at, d); f.open(s, p, moves) {
			f.add(reachedCell{p, moves, from.first})
		}
	}
}

// space counts the cells that a head can reach after a move to p, up to need.
func (f *floodFill) space(s *game.State, p game.Point, need int) int {
	f.restart()
	f.add(reachedCell{at: p, moves: 1})
	for i := 0; i < len(f.queue) && len(f.queue) < need; i++ {
		f.spread(s, f.queue[i])
	}
	return len(f.queue)
}

// exits counts the ways on from p.
func (f *floodFill) exits(s *game.State, p game.Point) (n int) {
	for _, d := range game.Dirs() {
		if f.open(s, s.Next(p, d), 2) {
			n++
		}
	}
	return n
}

// moveToFood returns the first move of the shortest path to an item that the snake wants.
// If the flood finds none, it heads for the reached cell that is closest to one.
func (f *floodFill) moveToFood(s *game.State, seat game.Seat) game.Dir {
	me := &s.Snakes[seat]
	far, found := nearestItem(s, me, anyDistance)
	if !found {
		return game.Straight
	}
	f.restart()
	dirs := game.Dirs()
	for i := range dirs {
		d := dirs[(int(me.Heading-game.Up)+i)%len(dirs)] // of equal paths, the one straight ahead
		if p := s.Next(me.Head(), d); me.CanFace(d) && !fatal(s, seat, p) && !contested(s, seat, p) {
			f.add(reachedCell{p, 1, d})
		}
	}
	way, closest := game.Straight, math.MaxInt
	for i := 0; i < len(f.queue) && len(f.queue) < floodCells; i++ {
		here := f.queue[i]
		kind, ok := s.ItemAt(here.at)
		if here.at == far || ok && !starving(s, me) && wanted(s, me, game.Item{At: here.at, Kind: kind}) {
			return here.first
		}
		if d := distance(s, here.at, far); d < closest {
			way, closest = here.first, d
		}
		f.spread(s, here)
	}
	return way
}

package bots

import (
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
)

const (
	// surveyCells bounds each flood of a survey, so that a large map costs no more than a small one.
	surveyCells = 512
	// notSoon marks a cell that stays covered for as long as a survey looks ahead.
	notSoon = math.MaxUint8
	// slack is how many meals another snake may have before its tail is due to leave a cell.
	slack = 2
)

// A survey floods the board from one snake's head, knowing when each body will have moved on.
type survey struct {
	width int
	// opens is the first move from now on which a head may enter each cell.
	opens []uint8
	seen  []uint64
	queue []visit
	// ghostMoves is how many more moves the snake passes through bodies.
	ghostMoves int
}

// A visit is a cell that a flood reached, on which move, and which way that path set out.
type visit struct {
	at    game.Point
	moves uint8
	first game.Dir
}

func (v *survey) read(s *game.State, seat game.Seat) {
	v.width = s.Map.Width()
	cells := v.width * s.Map.Height()
	v.opens = slices.Grow(v.opens[:0], cells)[:cells]
	v.seen = slices.Grow(v.seen[:0], cells/64+1)[:cells/64+1]
	clear(v.opens)
	v.ghostMoves = ticksUntil(s, s.Snakes[seat].GhostUntil)
	for i := range s.Snakes {
		snake := &s.Snakes[i]
		if !snake.Alive {
			continue
		}
		wait := ticksUntil(s, snake.Start)
		if game.Seat(i) != seat {
			wait += slack
		}
		if s.Rules.Mode.KeepsTail() {
			wait = notSoon
		}
		for j, p := range snake.Body {
			opens := &v.opens[v.index(p)]
			*opens = max(*opens, uint8(min(wait+len(snake.Body)-j, notSoon)))
		}
		if game.Seat(i) == seat {
			continue
		}
		// Another snake may take any cell beside its head, and close a way out.
		for _, d := range game.Dirs() {
			if p := s.Next(snake.Head(), d); s.Map.Contains(p) {
				v.opens[v.index(p)] = max(v.opens[v.index(p)], uint8(min(wait+len(snake.Body), notSoon)))
			}
		}
	}
}

// ticksUntil counts the ticks that will be played before tick t, up to notSoon.
func ticksUntil(s *game.State, t game.Tick) int {
	if t <= s.Tick {
		return 0
	}
	return int(min(t-s.Tick-1, notSoon))
}

func (v *survey) index(p game.Point) int { return int(p.Y)*v.width + int(p.X) }

// open reports whether a head may enter p on the given move from now.
func (v *survey) open(s *game.State, p game.Point, move uint8) bool {
	return !s.WallAt(p, s.Tick+game.Tick(move)) && (v.opens[v.index(p)] <= move || int(move) <= v.ghostMoves)
}

func (v *survey) restart() {
	clear(v.seen)
	v.queue = v.queue[:0]
}

func (v *survey) add(next visit) {
	if i := v.index(next.at); v.seen[i/64]&(1<<(i%64)) == 0 {
		v.seen[i/64] |= 1 << (i % 64)
		v.queue = append(v.queue, next)
	}
}

func (v *survey) spread(s *game.State, from visit) {
	moves := min(from.moves+1, notSoon-1)
	for _, d := range game.Dirs() {
		if p := s.Next(from.at, d); v.open(s, p, moves) {
			v.add(visit{p, moves, from.first})
		}
	}
}

// room counts the cells that a head can reach after a move to p, up to need.
func (v *survey) room(s *game.State, p game.Point, need int) int {
	v.restart()
	v.add(visit{at: p, moves: 1})
	for i := 0; i < len(v.queue) && len(v.queue) < need; i++ {
		v.spread(s, v.queue[i])
	}
	return len(v.queue)
}

// exits counts the ways on from p.
func (v *survey) exits(s *game.State, p game.Point) (n int) {
	for _, d := range game.Dirs() {
		if v.open(s, s.Next(p, d), 2) {
			n++
		}
	}
	return n
}

// wayToFood returns the first move of the shortest path to an item that the snake wants.
// If the flood finds none, it heads for the reached cell that is closest to one.
func (v *survey) wayToFood(s *game.State, seat game.Seat) game.Dir {
	me := &s.Snakes[seat]
	far, found := nearestItem(s, me, anyDistance)
	if !found {
		return game.Straight
	}
	v.restart()
	dirs := game.Dirs()
	for i := range dirs {
		d := dirs[(int(me.Heading-game.Up)+i)%len(dirs)] // of equal paths, the one straight ahead
		if p := s.Next(me.Head(), d); me.CanFace(d) && !fatal(s, seat, p) && !contested(s, seat, p) {
			v.add(visit{p, 1, d})
		}
	}
	way, closest := game.Straight, math.MaxInt
	for i := 0; i < len(v.queue) && len(v.queue) < surveyCells; i++ {
		here := v.queue[i]
		kind, ok := s.ItemAt(here.at)
		if here.at == far || ok && !starving(s, me) && wanted(s, me, game.Item{At: here.at, Kind: kind}) {
			return here.first
		}
		if d := distance(s, here.at, far); d < closest {
			way, closest = here.first, d
		}
		v.spread(s, here)
	}
	return way
}

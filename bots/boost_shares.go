package bots

import (
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// neverOpens marks a cell that no head may enter.
	neverOpens = math.MaxUint8
	// A snake with fewer than tightCells is about to be shut in, so each of those counts tightWorth times more.
	tightCells, tightWorth = 2 * hazard.MinSpace, 12
)

// shares divides the cells near two snakes by which head can be there first.
type shares struct {
	// opens is the first tick from now in which a head may enter each cell.
	opens []uint8
	// left is opens, less the cells that are taken.
	left  []uint8
	queue []claim
	// ticks is how far ahead cells are counted.
	ticks uint8
}

// A claim is a cell that side 0 or its rival, side 1, reaches first.
type claim struct {
	at         game.Point
	side, tick uint8
}

func cellIndex(s *game.State, p game.Point) int { return int(p.Y)*s.Map.Width() + int(p.X) }

func (sh *shares) load(s *game.State, ticks uint8) {
	sh.ticks = ticks
	cells := s.Map.Width() * s.Map.Height()
	sh.opens = slices.Grow(sh.opens[:0], cells)[:cells]
	clear(sh.opens)
	for i := range s.Snakes {
		snake := &s.Snakes[i]
		for j := len(snake.Body) - 1; snake.Alive && j >= 0; j-- {
			opens := min(len(snake.Body)-j, neverOpens)
			if s.Rules.Mode.KeepsTail() {
				opens = neverOpens
			}
			sh.opens[cellIndex(s, snake.Body[j])] = uint8(opens)
		}
	}
}

// lead returns how many more cells a snake has than its rival, if it covers path in the next tick.
func (sh *shares) lead(s *game.State, rival *game.Snake, path ...game.Point) int {
	sh.left, sh.queue = append(sh.left[:0], sh.opens...), sh.queue[:0]
	sh.queue = append(sh.queue, claim{rival.Head(), 1, 0}, claim{path[len(path)-1], 0, 1})
	for _, p := range path {
		sh.left[cellIndex(s, p)] = neverOpens
	}
	var cells [2]int
	for i := 0; i < len(sh.queue) && sh.queue[i].tick < sh.ticks; i++ {
		from := sh.queue[i]
		for _, d := range game.Dirs() {
			if p := s.Next(from.at, d); !s.Wall(p) && sh.left[cellIndex(s, p)] <= from.tick+1 {
				sh.left[cellIndex(s, p)] = neverOpens
				sh.queue = append(sh.queue, claim{p, from.side, from.tick + 1})
				cells[from.side]++
			}
		}
	}
	worth := func(cells int) int { return cells + tightWorth*min(cells, tightCells) }
	return worth(cells[0]) - worth(cells[1])
}

package bots

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// quickCells bounds quickSpace, and so the time that a stand-in takes.
	quickCells = 40
	// threatRange is how far a stand-in keeps from heads that would kill it.
	threatRange = 5
)

// StandIn returns a move that keeps a snake alive and does no more: it neither hunts nor,
// unless it is starving, looks for food. It keeps no state, allocates nothing and takes
// a few microseconds, so a server can call it inside a tick.
func StandIn(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := &s.Snakes[seat]
	need := min(len(me.Body)+hazard.MinSpace, quickCells)
	var food game.Point
	var hungry bool
	if starving(s, me) {
		food, hungry = nearestItem(s, me, anyDistance)
	}
	var choices [game.Left + 1]choice
	for d, p := range hazard.Survivable(s, seat) {
		c := choice{move: d, space: need, safe: !hazard.Contested(s, seat, p)}
		c.rating = 2*freeNeighbours(s, p) + 3*nearestThreat(s, me, p, threatRange) + ringRating(s, p)
		if d == me.Heading {
			c.rating++
		}
		if hungry {
			c.rating -= 8 * hazard.Distance(s, p, food)
		}
		choices[d] = c
	}
	// Counting space is the cost, so a move is assumed to have enough until it is the best.
	var counted [len(choices)]bool
	for {
		var best choice
		for _, c := range choices {
			best = better(best, c, need)
		}
		if best.move == game.Straight || counted[best.move] {
			return best.move
		}
		choices[best.move].space, counted[best.move] = quickSpace(s, me, s.Next(me.Head(), best.move), need), true
	}
}

// freeNeighbours counts the free cells beside p. A snake along a wall has fewer ways to dodge.
func freeNeighbours(s *game.State, p game.Point) (n int) {
	for _, d := range game.Dirs() {
		if q := s.Next(p, d); !s.Wall(q) && !s.Occupied(q) {
			n++
		}
	}
	return n
}

// quickSpace counts the cells that can be reached from p, up to need. Bodies count as walls,
// but a way to the snake's own tail counts as enough.
func quickSpace(s *game.State, me *game.Snake, p game.Point, need int) int {
	var seen [game.MaxSide][game.MaxSide / 64]uint64
	var queue [quickCells]game.Point
	tail, follows := me.Body[len(me.Body)-1], !s.Rules.Mode.KeepsTail()
	if follows && p == tail {
		return need
	}
	queue[0], seen[p.Y][p.X/64] = p, 1<<(p.X%64)
	n := 1
	for i := 0; i < n; i++ {
		for _, d := range game.Dirs() {
			q := s.Next(queue[i], d)
			if s.Wall(q) || seen[q.Y][q.X/64]&(1<<(q.X%64)) != 0 {
				continue
			}
			seen[q.Y][q.X/64] |= 1 << (q.X % 64)
			if n == need || follows && q == tail {
				return need
			}
			if !s.Occupied(q) {
				queue[n] = q
				n++
			}
		}
	}
	return n
}

package bots

import "github.com/snakewire/snakewire/game"

const (
	// glanceCells bounds each flood of a stand-in, and so its time.
	glanceCells = 40
	// waryRange is how far a stand-in keeps from heads that would kill it.
	waryRange = 5
)

// StandIn returns a move that keeps a snake alive and does no more: it neither hunts nor,
// unless it is starving, looks for food. It keeps no state, allocates nothing and takes
// a few microseconds, so a server can call it inside a tick.
func StandIn(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := &s.Snakes[seat]
	need := min(len(me.Body)+minRoom, glanceCells)
	choices := standInChoices(s, seat, need)
	// The floods are the cost, so each is run only when its move would otherwise be taken.
	var flooded [len(choices)]bool
	for {
		var best choice
		for _, c := range choices {
			best = best.or(c, need)
		}
		if best.move == game.Straight || flooded[best.move] {
			return best.move
		}
		choices[best.move].room, flooded[best.move] = glance(s, me, s.Next(me.Head(), best.move), need), true
	}
}

// standInChoices weighs each move that is not fatal, as if it had all the room it needs.
func standInChoices(s *game.State, seat game.Seat, need int) (choices [game.Left + 1]choice) {
	me := &s.Snakes[seat]
	var food game.Point
	var hungry bool
	if starving(s, me) {
		food, hungry = nearestItem(s, me, anyDistance)
	}
	for _, d := range game.Dirs() {
		p := s.Next(me.Head(), d)
		if !me.CanFace(d) || fatal(s, seat, p) {
			continue
		}
		c := choice{move: d, room: need, calm: !contested(s, seat, p)}
		c.appeal = 2*elbowRoom(s, p) + 3*nearestThreat(s, me, p, waryRange) + ringAppeal(s, p)
		if d == me.Heading {
			c.appeal++
		}
		if hungry {
			c.appeal -= 8 * distance(s, p, food)
		}
		choices[d] = c
	}
	return choices
}

// elbowRoom counts the free cells beside p. Along a wall there is no dodging.
func elbowRoom(s *game.State, p game.Point) (n int) {
	for _, d := range game.Dirs() {
		if q := s.Next(p, d); !s.Wall(q) && !s.Occupied(q) {
			n++
		}
	}
	return n
}

// glance counts the cells that can be reached from p, up to need. Bodies count as walls,
// but a way to the snake's own tail is room enough.
func glance(s *game.State, me *game.Snake, p game.Point, need int) int {
	var seen [game.MaxSide][game.MaxSide / 64]uint64
	var queue [glanceCells]game.Point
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

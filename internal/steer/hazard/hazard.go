// Package hazard says how dangerous a move is: whether it is fatal, whether another head can
// meet it, and how much space it leaves. Bots, the client's guess and mercy all use it.
package hazard

import (
	"iter"
	"slices"

	"github.com/snakewire/snakewire/game"
)

// Survivable yields each move that is not fatal to a moving snake, and the cell that it leads to.
func Survivable(s *game.State, seat game.Seat) iter.Seq2[game.Dir, game.Point] {
	return func(yield func(game.Dir, game.Point) bool) {
		me := &s.Snakes[seat]
		for _, d := range game.Dirs() {
			p := s.Next(me.Head(), d)
			if me.CanFace(d) && !Fatal(s, seat, p) && !yield(d, p) {
				return
			}
		}
	}
}

// Fatal reports whether a head that enters p in the next tick dies, whatever the others do.
func Fatal(s *game.State, seat game.Seat, p game.Point) bool {
	next := s.Tick + 1
	if s.WallAt(p, next) {
		return true
	}
	if !s.Occupied(p) || s.Snakes[seat].Ghost(next) {
		return false
	}
	for i := range s.Snakes {
		// Only a ghost's cells and a tail that moves on are harmless, and others may share them.
		if snake := &s.Snakes[i]; snake.Alive && (snake.Ghost(next) || tailLeaves(s, game.Seat(i), p)) {
			return staysCovered(s, p)
		}
	}
	return true
}

func tailLeaves(s *game.State, seat game.Seat, p game.Point) bool {
	body := s.Snakes[seat].Body
	return body[len(body)-1] == p && s.Moving(seat) && !s.Rules.Mode.KeepsTail()
}

func staysCovered(s *game.State, p game.Point) bool {
	for i := range s.Snakes {
		snake := &s.Snakes[i]
		if !snake.Alive || snake.Ghost(s.Tick+1) {
			continue
		}
		if j := slices.Index(snake.Body, p); j >= 0 && (j < len(snake.Body)-1 || !tailLeaves(s, game.Seat(i), p)) {
			return true
		}
	}
	return false
}

// Contested reports whether a head that enters p in the next tick may meet one that it
// would not survive, or a teammate's.
func Contested(s *game.State, seat game.Seat, p game.Point) bool {
	me := &s.Snakes[seat]
	if me.Ghost(s.Tick + 1) {
		return false
	}
	for i := range s.Snakes {
		other := &s.Snakes[i]
		if other == me || !s.Moving(game.Seat(i)) || other.Ghost(s.Tick+1) {
			continue
		}
		if len(other.Body) < len(me.Body) && !Teammates(s, me, other) {
			continue
		}
		for _, d := range game.Dirs() {
			if other.CanFace(d) && s.Next(other.Head(), d) == p {
				return true
			}
		}
	}
	return false
}

// ringWarning is how many ticks before a ring closes a snake had better start to leave it.
const ringWarning game.Tick = 12

// Closing reports whether p is in a ring that is about to close.
func Closing(s *game.State, p game.Point) bool { return s.WallAt(p, s.Tick+ringWarning) }

// Teammates reports whether two snakes play on one team.
func Teammates(s *game.State, a, b *game.Snake) bool { return s.Rules.Teams > 0 && a.Team == b.Team }

// Distance counts the steps from p to q, through wrapping edges and ignoring obstacles.
func Distance(s *game.State, p, q game.Point) int {
	if !s.Rules.Wrap {
		return p.Distance(q)
	}
	dx, dy := int(max(p.X-q.X, q.X-p.X)), int(max(p.Y-q.Y, q.Y-p.Y))
	return min(dx, s.Map.Width()-dx) + min(dy, s.Map.Height()-dy)
}

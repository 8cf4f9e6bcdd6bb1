package tick

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/snakewire/snakewire/game"
)

// maxTurnDelay is how many ticks late a turn may still be played. Later than that, it would
// surprise the player more than its loss.
const maxTurnDelay game.Tick = 3

// turns are those not yet played, oldest first for each seat. The server plays them and
// a client predicts them with the same methods, which is why the two agree.
type turns []Turn

// steered reports whether a person's move counts for a seat in the state's next tick.
func steered(s *game.State, seat game.Seat) bool {
	return s.Moving(seat) && !s.Snakes[seat].StandIn(s.Tick+1)
}

// expire drops the turns that cannot be played in the state's next tick or after it.
func (q *turns) expire(s *game.State) {
	next := s.Tick + 1
	*q = slices.DeleteFunc(*q, func(turn Turn) bool {
		return turn.Tick+maxTurnDelay < next || turn.Tick <= next && !steered(s, turn.Seat)
	})
}

// oldest returns the index of a seat's oldest turn, or -1.
func (q turns) oldest(seat game.Seat) int {
	return slices.IndexFunc(q, func(turn Turn) bool { return turn.Seat == seat })
}

// play removes each seat's oldest turn that is due in the state's next tick, and returns
// them as moves.
func (q *turns) play(s *game.State) (moves game.Moves) {
	q.expire(s)
	*q = slices.DeleteFunc(*q, func(turn Turn) bool {
		if turn.Tick > s.Tick+1 || moves[turn.Seat] != game.Straight {
			return false
		}
		moves[turn.Seat] = turn.Dir
		return true
	})
	return moves
}

// plan removes the turns that would be played up to tick t, and returns each tick's moves.
func (q *turns) plan(s *game.State, t game.Tick) (plan []game.Moves) {
	for ahead := *s; ahead.Playing() && ahead.Tick < t; ahead.Tick++ {
		plan = append(plan, q.play(&ahead))
	}
	return plan
}

// eachSeat yields the seats of a set, lowest first.
func eachSeat(seats game.SeatSet) iter.Seq[game.Seat] {
	return func(yield func(game.Seat) bool) {
		for rest := seats; rest != 0 && yield(game.Seat(bits.TrailingZeros32(uint32(rest)))); {
			rest &= rest - 1
		}
	}
}

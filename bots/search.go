package bots

import (
	"math/bits"

	"github.com/snakewire/snakewire/game"
)

// Work is counted in words of a bitboard flooded, and the rest is priced to match.
const (
	roundWork = 5
	tickWork  = 30
	// unitWork is the work in one unit of Options.Budget.
	unitWork = 100
)

// A search is alpha-beta over a fight. In each tick the bot moves first and its rivals
// answer together, as if they had seen the move, so a good score is a safe one.
type search struct {
	fight
	territory territory
	work      int
	// mayStop is false while the first tick is searched, which even the least budget buys.
	mayStop bool
	// hints remembers the best move by where the heads are. Whole positions hardly ever
	// recur, since a body records its path; the heads do, and a wrong hint only costs time.
	hints []game.Dir
}

// A turn is one tick of the line being searched, with its tails lifted.
type turn struct {
	position
	options [1 + maxRivals]options
	chosen  [1 + maxRivals]option
	key     uint64
	// depth is how many more ticks to search after this one.
	depth int
}

func (s *search) spent() bool { return s.work <= 0 && s.mayStop }

// begin starts the tick after p. A tick in which nobody has a choice uses up no depth.
func (s *search) begin(t *turn, p *position, depth int) {
	t.position, t.depth = *p, depth
	s.liftTails(&t.position)
	t.key = uint64(s.state.Tick) + uint64(t.ply)
	for i := range s.runners {
		t.options[i] = s.optionsOf(&t.position, i)
		t.key = t.key<<15 ^ uint64(t.runners[i].head)<<3 ^ uint64(t.runners[i].back)
		if t.options[i].n > 1 {
			t.depth = depth - 1
		}
	}
}

func (s *search) hint(t *turn, runner int) *game.Dir {
	key := t.key
	for _, before := range t.chosen[:runner] {
		key = bits.RotateLeft64(key, 59) ^ uint64(before.move)<<56
	}
	slot, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(len(s.hints)))
	return &s.hints[slot]
}

// choose scores a turn in which the runners before this one have chosen. Once the budget
// is spent, its result means nothing.
func (s *search) choose(t *turn, runner int, alpha, beta score) score {
	if runner == s.runners {
		return s.play(t, alpha, beta)
	}
	hint, o := s.hint(t, runner), &t.options[runner]
	o.prefer(*hint)
	best, bestMove := infinite, game.Straight
	if runner == 0 {
		best = -infinite
	}
	for _, t.chosen[runner] = range o.list[:o.n] {
		value := s.choose(t, runner+1, alpha, beta)
		switch {
		case s.spent():
			return 0
		case runner == 0 && value > best:
			best, bestMove, alpha = value, t.chosen[runner].move, max(alpha, value)
		case runner > 0 && value < best:
			best, bestMove, beta = value, t.chosen[runner].move, min(beta, value)
		}
		if alpha >= beta {
			break
		}
	}
	*hint = bestMove
	return best
}

// play finishes a turn in which all have chosen, and scores what follows.
func (s *search) play(t *turn, alpha, beta score) score {
	s.work -= tickWork
	mark, p := len(s.undo), t.position
	s.placeHeads(&p, &t.chosen)
	value, over := s.outcome(&p)
	switch {
	case over:
	case t.depth == 0 || p.ply == maxPlies:
		s.work -= s.territory.divide(&s.fight, &p)
		value = s.territory.judge(&s.fight, &p)
	default:
		var next turn
		s.begin(&next, &p, t.depth)
		value = s.choose(&next, 0, alpha, beta)
	}
	s.rewind(mark)
	return value
}

package bots

import (
	"math/bits"

	"github.com/snakewire/snakewire/game"
)

// Work is counted in words of a bitboard flooded, and other work is converted to the same unit.
const (
	stepWork = 5
	tickWork = 30
	// unitWork is the work in one unit of Options.Budget.
	unitWork = 100
)

// A search is alpha-beta over a simulation. In each tick the bot moves first and its rivals
// answer together, as if they had seen the move, so a good score is a safe one.
type search struct {
	simulation
	territory territory
	work      int
	// coasting is set if rivals may coast, and apart for each that cannot reach the bot.
	coasting bool
	apart    [1 + maxRivals]bool
	// mayStop is false while the first tick is searched, which is done whatever the budget.
	mayStop bool
	// hints remembers the best move by where the heads are. Whole positions hardly ever
	// recur, since a body records its path; the heads do, and a wrong hint only costs time.
	hints []game.Dir
}

// A node is one tick of the line being searched, after its tails have moved.
type node struct {
	position
	moves  [1 + maxRivals]moveList
	chosen [1 + maxRivals]candidate
	key    uint64
	// depth is how many more ticks to search after this one.
	depth int
}

func (s *search) outOfBudget() bool { return s.work <= 0 && s.mayStop }

// begin starts the tick after p. A tick in which nobody has a choice uses up no depth,
// except while rivals coast: each tick then changes the score, so all lines must be equally long.
func (s *search) begin(n *node, p *position, depth int) {
	n.position, n.depth = *p, depth
	s.moveTails(&n.position)
	n.key = uint64(s.state.Tick) + uint64(n.ply)
	for i := range s.numSnakes {
		n.moves[i] = s.candidates(&n.position, i)
		if i > 0 && s.coasts(&n.position, i) {
			n.moves[i].keepOnly(n.snakes[i].back.Opposite())
		}
		n.key = n.key<<15 ^ uint64(n.snakes[i].head)<<3 ^ uint64(n.snakes[i].back)
		if n.moves[i].n > 1 || s.coasting {
			n.depth = depth - 1
		}
	}
}

// hint returns the entry of hints for snake i's choice in a node.
func (s *search) hint(n *node, i int) *game.Dir {
	key := n.key
	for _, before := range n.chosen[:i] {
		key = bits.RotateLeft64(key, 59) ^ uint64(before.move)<<56
	}
	slot, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(len(s.hints)))
	return &s.hints[slot]
}

// alphaBeta scores a node in which the snakes before index i have chosen their moves.
// Once the budget is spent, its result means nothing.
func (s *search) alphaBeta(n *node, i int, alpha, beta score) score {
	if i == s.numSnakes {
		return s.play(n, alpha, beta)
	}
	hint, moves := s.hint(n, i), &n.moves[i]
	moves.prefer(*hint)
	best, bestMove := infinite, game.Straight
	if i == 0 {
		best = -infinite
	}
	for _, n.chosen[i] = range moves.list[:moves.n] {
		value := s.alphaBeta(n, i+1, alpha, beta)
		switch {
		case s.outOfBudget():
			return 0
		case i == 0 && value > best:
			best, bestMove, alpha = value, n.chosen[i].move, max(alpha, value)
		case i > 0 && value < best:
			best, bestMove, beta = value, n.chosen[i].move, min(beta, value)
		}
		if alpha >= beta {
			break
		}
	}
	*hint = bestMove
	return best
}

// play finishes a node in which all have chosen, and scores what follows.
func (s *search) play(n *node, alpha, beta score) score {
	s.work -= tickWork
	mark, p := len(s.undo), n.position
	s.moveHeads(&p, &n.chosen)
	value, over := s.outcome(&p)
	switch {
	case over:
	case n.depth == 0 || p.ply == maxPlies:
		s.work -= s.territory.divide(&s.simulation, &p)
		value = s.territory.evaluate(&s.simulation, &p)
	default:
		var next node
		s.begin(&next, &p, n.depth)
		value = s.alphaBeta(&next, 0, alpha, beta)
	}
	s.rewind(mark)
	return value
}

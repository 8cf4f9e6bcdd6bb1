package bots

import "github.com/snakewire/snakewire/game"

// A moveBias is added to the score of each first move, for what the search cannot see.
type moveBias [game.Left + 1]score

// bestMove is iterative deepening: it searches one tick further at a time, until the work is
// done or the outcome is known. It also reports whether every move loses.
func (s *search) bestMove(start *position, moves *moveList, bias *moveBias, work int) (move game.Dir, lost bool) {
	s.work = work
	var n node
	s.begin(&n, start, 1)
	for n.depth = 0; n.depth < maxPlies; n.depth++ {
		s.mayStop = n.depth > 0
		best := s.searchRoot(&n, moves, bias)
		switch {
		case s.outOfBudget() || best > decided:
			return moves.list[0].move, false
		case best < -decided:
			return s.bestLosingMove(&n, moves), true
		}
	}
	return moves.list[0].move, false
}

// searchRoot puts the best move first and returns its score. The best of the last depth is
// searched first, so a depth that the budget cuts short can only improve on it.
func (s *search) searchRoot(n *node, moves *moveList, bias *moveBias) score {
	best := -infinite
	for _, n.chosen[0] = range moves.list[:moves.n] {
		extra := bias[n.chosen[0].move]
		value := s.alphaBeta(n, 1, best-extra, infinite) + extra
		if s.outOfBudget() {
			break
		}
		if value > best {
			best = value
			moves.prefer(n.chosen[0].move)
		}
	}
	return best
}

// bestLosingMove chooses when every move loses to the rival's best answer. The rival cannot
// see the move, so the best is the one that the fewest answers beat.
func (s *search) bestLosingMove(n *node, moves *moveList) game.Dir {
	if s.numSnakes < 2 {
		return moves.list[0].move
	}
	best, most := moves.list[0].move, -4*infinite
	for _, n.chosen[0] = range moves.list[:moves.n] {
		var total score
		for _, n.chosen[1] = range n.moves[1].list[:n.moves[1].n] {
			total += s.alphaBeta(n, 2, -infinite, infinite)
		}
		if total > most && !s.outOfBudget() {
			best, most = n.chosen[0].move, total
		}
	}
	return best
}

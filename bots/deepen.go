package bots

import "github.com/snakewire/snakewire/game"

// biases are added to the score of each first move, for what the search cannot see.
type biases [game.Left + 1]score

// deepen searches one tick further at a time, until the work is done or the fight decided.
func (s *search) deepen(start *position, moves *options, bias *biases, work int) (move game.Dir, lost bool) {
	s.work = work
	var t turn
	s.begin(&t, start, 1)
	for t.depth = 0; t.depth < maxPlies; t.depth++ {
		s.mayStop = t.depth > 0
		switch best := s.bestOf(&t, moves, bias); {
		case s.spent() || best > decided:
			return moves.list[0].move, false
		case best < -decided:
			return s.gamble(&t, moves), true
		}
	}
	return moves.list[0].move, false
}

// bestOf puts the best move first and returns its score. The best of the last depth is
// searched first, so a depth that the budget cuts short can only improve on it.
func (s *search) bestOf(t *turn, moves *options, bias *biases) score {
	best := -infinite
	for _, t.chosen[0] = range moves.list[:moves.n] {
		extra := bias[t.chosen[0].move]
		value := s.choose(t, 1, best-extra, infinite) + extra
		if s.spent() {
			break
		}
		if value > best {
			best = value
			moves.prefer(t.chosen[0].move)
		}
	}
	return best
}

// gamble chooses where every move loses to the right answer. The rival cannot see the
// move, so the best is the one that the fewest answers beat.
func (s *search) gamble(t *turn, moves *options) game.Dir {
	if s.runners < 2 {
		return moves.list[0].move
	}
	best, most := moves.list[0].move, -4*infinite
	for _, t.chosen[0] = range moves.list[:moves.n] {
		var total score
		for _, t.chosen[1] = range t.options[1].list[:t.options[1].n] {
			total += s.choose(t, 2, -infinite, infinite)
		}
		if total > most && !s.spent() {
			best, most = t.chosen[0].move, total
		}
	}
	return best
}

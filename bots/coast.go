package bots

import "github.com/snakewire/snakewire/internal/steer/hazard"

// A rival coasts when the search takes it straight on for as long as it can go. In trails, a
// distant rival draws a wall whatever it does. One that stood still would hide that wall, and
// three that were searched in full would leave no depth to see it.

// planCoasting decides whether rivals may coast.
func (s *search) planCoasting(start *position) {
	s.coasting = s.keepsTail && s.numSnakes > 1
	if !s.coasting {
		return
	}
	reach := s.territory.reach(&s.simulation, start)
	for i := 1; i < s.numSnakes; i++ {
		rival := &start.snakes[i]
		s.apart[i] = rival.ghostMoves == 0 && start.snakes[0].ghostMoves == 0 && !reach.borders(&s.simulation, rival.head)
	}
	// A rival that coasts into a dead end has not really lost.
	s.decisive = false
}

func (s *search) coasts(p *position, i int) bool {
	return s.coasting && (s.apart[i] || hazard.Distance(s.state, s.pointAt(p.snakes[0].head), s.pointAt(p.snakes[i].head)) > closeRange)
}

// reach returns the cells that the bot could get to if no other snake moved.
func (t *territory) reach(sim *simulation, p *position) *region {
	t.start(sim, p)
	t.theirs.cells = bitboard{}
	for t.mine.gain = 1; t.mine.gain != 0; {
		sim.pad(&t.mine.cells)
		t.regions[0].gain, t.regions[1].gain = t.spread(sim.words)
		t.mine.finishStep(sim, &t.free, 1, &p.snakes[0])
	}
	return t.mine
}

package guess

import "github.com/snakewire/snakewire/game"

// A History keeps the latest positions of a match, to work out what a screen that was some
// frames behind has shown. Its size does not depend on the map's. The zero value is empty.
type History struct {
	positions []game.Position // by tick, modulo its length
}

// Record keeps a copy of a state's position, and at least depth positions before it.
func (h *History) Record(s *game.State, depth game.Tick) {
	if int(depth) >= len(h.positions) {
		h.positions = make([]game.Position, depth+1)
	}
	game.CopyPosition(&h.positions[int(s.Tick)%len(h.positions)], &s.Position)
}

// At returns the position after a tick, or nil if it is not kept.
func (h *History) At(t game.Tick) *game.Position {
	if len(h.positions) == 0 {
		return nil
	}
	if p := &h.positions[int(t)%len(h.positions)]; p.Map != nil && p.Tick == t {
		return p
	}
	return nil
}

// Shown returns the board after tick now, as a client forecast it from the frames up to seen:
// the own snakes go the way that they really went, and step moves the others. It returns nil
// if some of those positions are not kept.
func (h *History) Shown(seen, now game.Tick, own game.SeatSet, step func(*game.State, game.SeatSet, []game.Moves)) *game.State {
	var plan []game.Moves
	for t := seen; t <= now; t++ {
		p := h.At(t)
		if p == nil {
			return nil
		}
		var moves game.Moves
		for seat := range p.Snakes {
			if own.Has(game.Seat(seat)) {
				moves[seat] = p.Snakes[seat].Course()
			}
		}
		plan = append(plan, moves)
	}
	shown, err := game.NewState(*h.At(seen))
	for i := 1; i < len(plan) && err == nil; i++ {
		step(shown, own, plan[i:])
	}
	return shown
}

package guess

import "github.com/snakewire/snakewire/game"

// A History keeps the latest states of a match, to work out what a screen that was some frames
// behind has shown. The zero value is empty.
type History struct {
	states []game.State // by tick, modulo its length
	plan   []game.Moves
	shown  game.State
}

// Record keeps a copy of a state, and at least depth states before it.
func (h *History) Record(s *game.State, depth game.Tick) {
	if int(depth) >= len(h.states) {
		h.states = make([]game.State, depth+1)
	}
	h.states[int(s.Tick)%len(h.states)].CopyFrom(s)
}

// At returns the state after a tick, or nil if it is not kept.
func (h *History) At(t game.Tick) *game.State {
	if len(h.states) == 0 {
		return nil
	}
	if s := &h.states[int(t)%len(h.states)]; s.Map != nil && s.Tick == t {
		return s
	}
	return nil
}

// Shown returns the board after tick now, as a client forecast it from the frames up to seen:
// the own snakes go the way that they really went, and step moves the others. The result is
// valid until the next call. It is nil if some of those states are not kept.
func (h *History) Shown(seen, now game.Tick, own game.SeatSet, step func(*game.State, game.SeatSet, []game.Moves)) *game.State {
	h.plan = h.plan[:0]
	for t := seen; t <= now; t++ {
		s := h.At(t)
		if s == nil {
			return nil
		}
		var moves game.Moves
		for seat := range s.Snakes {
			if own.Has(game.Seat(seat)) {
				moves[seat] = s.Snakes[seat].Heading
			}
		}
		h.plan = append(h.plan, moves)
	}
	h.shown.CopyFrom(h.At(seen))
	for i := 1; i < len(h.plan); i++ {
		step(&h.shown, own, h.plan[i:])
	}
	return &h.shown
}

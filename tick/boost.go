package tick

import "github.com/snakewire/snakewire/game"

// Boost has a seat's snake boost in the next so many ticks, in place of any earlier call. With 0 it stops.
// It does nothing where the rules have no boost.
func (p *Predictor) Boost(seat game.Seat, ticks game.Tick) {
	if p.Seats.Has(seat) && p.confirmed.Rules.Boost {
		next := max(p.committed, p.confirmed.Tick) + 1
		p.boostUntil[seat] = next + min(ticks, game.Never-next)
	}
}

// withBoost returns the move that faces a direction in tick t.
func (p *Predictor) withBoost(seat game.Seat, t game.Tick, dir game.Dir) game.Dir {
	if t < p.boostUntil[seat] {
		return dir.Boosted()
	}
	return dir
}

// switchBoost adds the turn that starts or stops a boost in tick t, unless a key has made one for that tick.
// It waits for the commit because a turn that is sent is final, and would keep the player from steering.
func (p *Predictor) switchBoost(seat game.Seat, t game.Tick) {
	snake := p.confirmed.Snake(seat)
	if !p.confirmed.Rules.Boost || snake == nil || !snake.Alive || t <= max(p.committed, p.confirmed.Tick) || t < snake.Start || snake.StandIn(t) {
		return
	}
	wanted, involved := t < p.boostUntil[seat], snake.Boosting
	for _, turn := range p.pending {
		if turn.Seat == seat && turn.Tick >= t {
			return
		}
		involved = involved || turn.Seat == seat && turn.Dir.Boosts()
	}
	if !wanted && !involved {
		return // which saves the forecast
	}
	f, unplayed := p.forecast(t - 1)
	course := f.State.Snakes[seat].Course()
	for _, turn := range unplayed {
		if turn.Seat == seat {
			course = turn.Dir
		}
	}
	if f.State.Moving(seat) && course.Boosts() != wanted && (!wanted || f.State.CanBoost(seat)) {
		p.pending = append(p.pending, Turn{seat, t, p.withBoost(seat, t, course.Plain())})
	}
}

package tick

import (
	"slices"

	"github.com/snakewire/snakewire/game"
)

const (
	// queuedKeys is how many presses wait for their tick. Three make any manoeuvre; more
	// would steer on after the player has stopped.
	queuedKeys = 3
	// resendTicks is how far back [Moves] reaches. The server has dropped older turns.
	resendTicks = 15
	// maxForecast bounds the ticks that are played ahead of the frames.
	maxForecast = 128
)

// A Predictor keeps the last confirmed state and the player's unconfirmed turns. Each
// forecast starts again from that state, so a rollback needs no code of its own.
type Predictor struct {
	// Seats are those steered from here. The caller keeps it up to date.
	Seats game.SeatSet

	confirmed *game.State
	committed game.Tick
	pending   turns
	aim       game.Moves // the first move of a snake whose start is still to come
}

// An Outcome says what a frame did to the player's own turns.
type Outcome struct {
	// Late counts the turns that were meant for the frame's tick and not played in it.
	Late int
	// RolledBack is set when a snake had been shown making another move.
	RolledBack bool
}

// NewPredictor starts from a snapshot, which it keeps and steps.
func NewPredictor(confirmed *game.State) *Predictor {
	return &Predictor{confirmed: confirmed, committed: confirmed.Tick}
}

// Repair replaces the confirmed state with a snapshot of the same match.
func (p *Predictor) Repair(confirmed *game.State) {
	p.confirmed = confirmed
	p.pending = slices.DeleteFunc(p.pending, func(turn Turn) bool { return turn.Tick <= confirmed.Tick })
}

// Confirmed returns the state after the last frame. The caller must not change it.
func (p *Predictor) Confirmed() *game.State { return p.confirmed }

// Press queues a turn for the first tick that is free. It reports whether there is a new
// turn to send: a press that changes nothing, reverses or overfills the queue is dropped.
func (p *Predictor) Press(seat game.Seat, dir game.Dir) bool {
	snake := p.confirmed.Snake(seat)
	if !p.Seats.Has(seat) || snake == nil || !snake.Alive || !p.confirmed.Playing() || dir == game.Straight || dir > game.Left {
		return false
	}
	next := max(p.committed, p.confirmed.Tick) + 1
	if snake.StandIn(max(next, snake.Start)) {
		return false
	}
	if next <= snake.Start {
		p.aim[seat] = dir
		return false
	}
	heading, queued := snake.Heading, 0
	for _, turn := range p.pending {
		if turn.Seat == seat {
			heading, next = turn.Dir, max(next, turn.Tick+1)
			if turn.Tick > p.committed {
				queued++
			}
		}
	}
	if dir == heading || dir == heading.Opposite() || queued >= queuedKeys {
		return false
	}
	p.pending = append(p.pending, Turn{seat, next, dir})
	return true
}

// Commit makes the moves up to tick t final. It returns how many aims became turns.
func (p *Predictor) Commit(t game.Tick) (turns int) {
	forSeats(p.Seats, func(seat game.Seat) {
		snake, aim := p.confirmed.Snake(seat), p.aim[seat]
		if aim == game.Straight || snake != nil && snake.Alive && t < snake.Start {
			return
		}
		p.aim[seat] = game.Straight
		if snake != nil && snake.Alive && aim != snake.Heading && p.committed < snake.Start {
			p.pending = append(p.pending, Turn{seat, snake.Start, aim})
			turns++
		}
	})
	p.committed = t
	// Without frames no turn is confirmed, so an outage must not pile them up.
	p.pending = slices.DeleteFunc(p.pending, func(turn Turn) bool { return turn.Tick+commitHistory < t })
	return turns
}

// Moves returns what to send now, given the last tick up to which all frames have come.
func (p *Predictor) Moves(seen game.Tick) Moves {
	m := Moves{Through: p.committed, Seen: seen}
	for _, turn := range p.pending {
		if turn.Tick+resendTicks > p.committed+queuedKeys && len(m.Turns) < MaxTurns {
			m.Turns = append(m.Turns, turn)
		}
	}
	return m
}

// Confirm steps the confirmed state with its next frame.
func (p *Predictor) Confirm(f *game.Frame) (o Outcome) {
	t := p.confirmed.Tick + 1
	for _, turn := range p.pending {
		if turn.Tick == t && p.confirmed.Moving(turn.Seat) {
			o.Late++ // until it is found in the frame
		}
	}
	p.pending.expire(p.confirmed)
	forSeats(p.Seats, func(seat game.Seat) {
		i := p.pending.oldest(seat)
		if i < 0 || p.pending[i].Tick > t {
			return
		}
		if f.Moves[seat] != p.pending[i].Dir {
			o.RolledBack = true
			return
		}
		if p.pending[i].Tick == t {
			o.Late--
		}
		p.pending = slices.Delete(p.pending, i, i+1)
	})
	p.confirmed.Step(f)
	return o
}

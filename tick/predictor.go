package tick

import (
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/mercy"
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
	// LookBack is that of this client's link, and Mercy says that the server swerves. With
	// both, a forecast has each swerve as soon as the frame that causes it has come.
	LookBack game.Tick
	Mercy    bool
	// Unnoticed is how many of the confirmed frames have come in the last half tick, which is too
	// late for a person to act on. The caller sets it before each commit.
	Unnoticed game.Tick
	// NoGuess has a forecast take the others straight on, even into a wall.
	NoGuess bool

	judge     mercy.Judge
	seenLog   seenLog
	swerves   swerves
	confirmed *game.State
	committed game.Tick
	pending   turns
	aim       game.Moves // the first move of a snake whose start is still to come
	// boostUntil is the first tick in which each seat is not meant to boost.
	boostUntil [game.MaxSeats]game.Tick
}

// An Outcome says what a frame did to the player's own turns.
type Outcome struct {
	// Late counts the turns that were meant for the frame's tick and not played in it.
	Late int
	// RolledBack is set when a snake had been shown making another move.
	RolledBack bool
	// Swerved has the seats for which the server played a move of its own.
	Swerved game.SeatSet
	// Unseen has the seats whose snake died on a cell that was free in the last frame that the
	// player had when the move was sent.
	Unseen game.SeatSet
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
//
// A boosted direction, such as a bot's move, also boosts for one tick. A reversal ends a boost.
func (p *Predictor) Press(seat game.Seat, dir game.Dir) bool {
	if dir.Boosts() {
		p.Boost(seat, 1)
		dir = dir.Plain()
	}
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
	heading, queued, unplayed := snake.Heading, 0, p.pending
	if p.expectsMercy() { // a swerve changes which way the snake faces
		var f Forecast
		f, unplayed = p.forecast(p.committed)
		heading = f.State.Snakes[seat].Heading
	}
	for _, turn := range unplayed {
		if turn.Seat == seat {
			heading, next = turn.Dir.Plain(), max(next, turn.Tick+1)
			if turn.Tick > p.committed {
				queued++
			}
		}
	}
	if dir == heading.Opposite() {
		p.Boost(seat, 0)
	}
	if dir == heading || dir == heading.Opposite() || queued >= queuedKeys {
		return false
	}
	p.seenLog.note(next, p.confirmed.Tick)
	p.pending = append(p.pending, Turn{seat, next, p.withBoost(seat, next, dir)})
	return true
}

// Commit makes the moves up to tick t final. It returns how many aims became turns.
func (p *Predictor) Commit(t game.Tick) (turns int) {
	for seat := range eachSeat(p.Seats) {
		snake, aim := p.confirmed.Snake(seat), p.aim[seat]
		if aim == game.Straight || snake != nil && snake.Alive && t < snake.Start {
			continue
		}
		p.aim[seat] = game.Straight
		if snake != nil && snake.Alive && aim != snake.Heading && p.committed < snake.Start {
			p.pending = append(p.pending, Turn{seat, snake.Start, aim})
			turns++
		}
	}
	for seat := range eachSeat(p.Seats) {
		p.switchBoost(seat, t)
	}
	p.committed = t
	p.seenLog.note(t, p.confirmed.Tick-min(p.confirmed.Tick, p.Unnoticed))
	// Without frames no turn is confirmed, so an outage must not pile them up.
	p.pending = slices.DeleteFunc(p.pending, func(turn Turn) bool { return turn.Tick+commitHistory < t })
	return turns
}

// Moves returns what to send now, given the last tick up to which all frames have come.
func (p *Predictor) Moves(seen game.Tick) Moves {
	m := Moves{Through: p.committed, Seen: seen}
	if p.expectsMercy() && p.committed > 0 {
		m.Unnoticed = seen - min(seen, p.seenLog.before(p.committed-1, seen, p.LookBack))
	}
	for _, turn := range p.pending {
		if turn.Tick+resendTicks > p.committed+queuedKeys && len(m.Turns) < MaxTurns {
			m.Turns = append(m.Turns, turn)
		}
	}
	return m
}

// Confirm steps the confirmed state with its next frame.
func (p *Predictor) Confirm(f *game.Frame) (o Outcome) {
	p.record()
	t := p.confirmed.Tick + 1
	for _, turn := range p.pending {
		if turn.Tick == t && p.confirmed.Moving(turn.Seat) {
			o.Late++ // until it is found in the frame
		}
	}
	p.pending.expire(p.confirmed)
	for seat := range eachSeat(p.Seats) {
		p.confirmMove(seat, f.Moves[seat], &o)
	}
	seen := p.judge.History.At(p.seenLog.before(t-1, t-1, p.LookBack))
	p.confirmed.Step(f)
	for seat := range eachSeat(p.Seats) {
		if snake := p.confirmed.Snake(seat); seen != nil && seen.Tick < t-1 && snake != nil && snake.Death.Tick == t &&
			snake.Death.By != game.NoSeat && len(snake.Body) > 0 && !covers(seen, snake.Head()) {
			o.Unseen = o.Unseen.With(seat)
		}
	}
	p.record()
	return o
}

// record keeps the confirmed state for as long as a move that was sent on it can be in play.
func (p *Predictor) record() {
	if p.LookBack > 0 && p.judge.History.At(p.confirmed.Tick) == nil {
		p.judge.History.Record(p.confirmed, p.LookBack)
	}
}

// confirmMove compares the move that the next frame has for a seat with the one that was predicted.
// A frame does not mark a swerve: it is any move that the player did not make.
func (p *Predictor) confirmMove(seat game.Seat, played game.Dir, o *Outcome) {
	t, i := p.confirmed.Tick+1, p.pending.oldest(seat)
	due, meant := i >= 0 && p.pending[i].Tick <= t, game.Straight
	if due {
		meant = p.pending[i].Dir
	}
	swerved := p.Mercy && played != meant && played != game.Straight && steered(p.confirmed, seat) &&
		(due || played != p.confirmed.Snakes[seat].Course())
	switch {
	case swerved:
		o.Swerved, p.swerves[seat] = o.Swerved.With(seat), t
	case due && played != meant:
		o.RolledBack = true
		return
	}
	if due {
		if p.pending[i].Tick == t {
			o.Late--
		}
		p.pending = slices.Delete(p.pending, i, i+1)
	}
}

func (p *Predictor) expectsMercy() bool { return p.Mercy && p.LookBack > 0 }

func covers(p *game.Position, cell game.Point) bool {
	return slices.ContainsFunc(p.Snakes, func(snake game.Snake) bool { return snake.Alive && slices.Contains(snake.Body, cell) })
}

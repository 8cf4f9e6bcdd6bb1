package tick

import (
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/guess"
	"github.com/snakewire/snakewire/internal/steer/mercy"
)

// maxAhead bounds the guess at another snake's way. Further on it has probably turned.
const maxAhead = 4

// A Forecast is the match as the player should see it.
type Forecast struct {
	// Snakes is indexed by seat. A snake that is not alive in the confirmed state has no body.
	Snakes []Shown
	// State is the confirmed one moved ahead, with the others making their likeliest moves.
	// A death or a meal in it is a guess: it is for a bot to think about, and not to be drawn.
	State *game.State
}

// Shown is one snake of a forecast.
type Shown struct {
	// Body is predicted for a snake that is steered from here, and confirmed for the others.
	Body []game.Point
	// Heading is the way that the head points: where it will go in its next step.
	Heading game.Dir
	// Ahead is the cells that another's head has probably covered since, nearest first,
	// for at most four ticks, or the predictor's LookBack: mercy takes that many as seen.
	Ahead []game.Point
	// Boosting is set if Body went two cells in its last step.
	Boosting bool
	// Predicted is set for a snake that is steered from here.
	Predicted bool
	// Held is set when a predicted snake has run into something and waits for the frame.
	Held bool
	// Swerved is the tick of a predicted snake's latest swerve, confirmed or foreseen, or 0.
	Swerved game.Tick
}

// Forecast plays the unconfirmed turns on a copy of the confirmed state, up to tick t.
// The result shares nothing with the predictor.
func (p *Predictor) Forecast(t game.Tick) Forecast {
	f, unplayed := p.forecast(t)
	for seat := range eachSeat(p.Seats) {
		if int(seat) >= len(f.Snakes) || !f.Snakes[seat].Predicted {
			continue
		}
		if i := unplayed.oldest(seat); i >= 0 {
			f.Snakes[seat].Heading = unplayed[i].Dir.Plain()
		} else if p.aim[seat] != game.Straight {
			f.Snakes[seat].Heading = p.aim[seat]
		}
	}
	return f
}

// forecast also returns the turns that are left after tick t.
func (p *Predictor) forecast(t game.Tick) (Forecast, turns) {
	t = max(t, p.confirmed.Tick)
	f := Forecast{Snakes: make([]Shown, len(p.confirmed.Snakes)), State: p.confirmed.Clone()}
	var own game.SeatSet
	for i := range p.confirmed.Snakes {
		if seat, snake := game.Seat(i), &p.confirmed.Snakes[i]; snake.Alive {
			f.Snakes[seat] = Shown{Body: slices.Clone(snake.Body), Heading: snake.Heading, Boosting: snake.Boosting}
			if p.Seats.Has(seat) && !snake.StandIn(t+1) {
				own, f.Snakes[seat].Predicted = own.With(seat), true
			}
		}
	}
	unplayed, swerves := slices.Clone(p.pending), p.swerves
	var guessed [game.MaxSeats]game.Tick
	for plan := unplayed.plan(p.confirmed, min(t, p.confirmed.Tick+maxForecast)); len(plan) > 0; plan = plan[1:] {
		if p.expectsMercy() {
			p.foreseeSwerves(f.State, own, &plan[0], &swerves)
		}
		if p.NoGuess {
			f.State.Move(&plan[0])
		} else {
			guess.Step(f.State, own, plan)
		}
		for seat := range f.Snakes {
			if guessed[seat] < max(maxAhead, p.LookBack) && f.Snakes[seat].follow(&f.State.Snakes[seat], f.State.Tick) {
				guessed[seat]++
			}
		}
	}
	for seat := range eachSeat(own) {
		f.Snakes[seat].Swerved = swerves[seat]
	}
	return f, unplayed
}

// foreseeSwerves does what the server will do. Only the first tick's board is certain, so after
// that it only covers for a swerve that has been made.
func (p *Predictor) foreseeSwerves(s *game.State, own game.SeatSet, moves *game.Moves, swerves *swerves) {
	m := mercy.Move{Own: p.Seats, Seen: p.seenLog.before(s.Tick, p.confirmed.Tick, p.LookBack), Guessed: !p.NoGuess}
	for m.Seat = range eachSeat(own) {
		if steered(s, m.Seat) && (s.Tick == p.confirmed.Tick || swerves[m.Seat] > m.Seen) {
			swerves.apply(&p.judge, s, moves, m)
		}
	}
}

// follow takes a snake's step in tick t, and reports whether it added to Ahead.
func (s *Shown) follow(snake *game.Snake, t game.Tick) (guessed bool) {
	switch {
	case s.Body == nil || t < snake.Start:
	case !snake.Alive:
		s.Held = s.Predicted
	case s.Predicted:
		s.Body, s.Heading, s.Boosting = append(s.Body[:0], snake.Body...), snake.Heading, snake.Boosting
	default:
		if snake.Boosting {
			s.Ahead = append(s.Ahead, snake.Body[1])
		}
		s.Ahead = append(s.Ahead, snake.Head())
		return true
	}
	return false
}

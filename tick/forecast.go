package tick

import (
	"slices"

	"github.com/snakewire/snakewire/game"
)

// maxAhead bounds the guess at another snake's way. Further on it has probably turned.
const maxAhead = 4

// A Forecast is the match as the player should see it.
type Forecast struct {
	// Snakes is indexed by seat. A snake that is not alive in the confirmed state has no body.
	Snakes []Shown
	// State is the confirmed one moved ahead, with the others going straight on. A death
	// or a meal in it is a guess: it is for a bot to think about, and not to be drawn.
	State *game.State
}

// Shown is one snake of a forecast.
type Shown struct {
	// Body is predicted for a snake that is steered from here, and confirmed for the others.
	Body []game.Point
	// Heading is the way that the head points: where it will go in its next step.
	Heading game.Dir
	// Ahead is the cells that another's head has probably covered since, nearest first,
	// and at most four.
	Ahead []game.Point
	// Predicted is set for a snake that is steered from here.
	Predicted bool
	// Held is set when a predicted snake has run into something and waits for the frame.
	Held bool
}

// Forecast plays the unconfirmed turns on a copy of the confirmed state, up to tick t.
// The result shares nothing with the predictor.
func (p *Predictor) Forecast(t game.Tick) Forecast {
	t = max(t, p.confirmed.Tick)
	f := Forecast{Snakes: make([]Shown, len(p.confirmed.Snakes)), State: p.confirmed.Clone()}
	for seat, snake := range p.confirmed.Snakes {
		if snake.Alive {
			mine := p.Seats.Has(game.Seat(seat)) && !snake.StandIn(t+1)
			f.Snakes[seat] = Shown{Body: slices.Clone(snake.Body), Heading: snake.Heading, Predicted: mine}
		}
	}
	unplayed := slices.Clone(p.pending)
	for f.State.Playing() && f.State.Tick < min(t, p.confirmed.Tick+maxForecast) {
		moves := unplayed.play(f.State)
		f.State.Move(&moves)
		for seat := range f.Snakes {
			f.Snakes[seat].follow(&f.State.Snakes[seat], f.State.Tick)
		}
	}
	forSeats(p.Seats, func(seat game.Seat) {
		if int(seat) >= len(f.Snakes) || !f.Snakes[seat].Predicted {
			return
		}
		if i := unplayed.oldest(seat); i >= 0 {
			f.Snakes[seat].Heading = unplayed[i].Dir
		} else if p.aim[seat] != game.Straight {
			f.Snakes[seat].Heading = p.aim[seat]
		}
	})
	return f
}

func (s *Shown) follow(snake *game.Snake, t game.Tick) {
	switch {
	case s.Body == nil || t < snake.Start:
	case !snake.Alive:
		s.Held = s.Predicted
	case s.Predicted:
		s.Body, s.Heading = append(s.Body[:0], snake.Body...), snake.Heading
	case len(s.Ahead) < maxAhead:
		s.Ahead = append(s.Ahead, snake.Head())
	}
}

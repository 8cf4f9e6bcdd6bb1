// Package duel plays two bots against each other, with no clock and no server, and says
// how sure the result is.
package duel

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// A Format is the kind of game that a duel plays.
type Format interface {
	// begin returns a game's first state, and the function that plays each of its ticks.
	begin(random *rand.Rand) (*game.State, func(*game.Frame), error)
}

// An Entrant gives the bot that plays one game.
type Entrant func(seed uint64) bots.Bot

// A Duel is a series of games. Each start is played twice, with the sides swapped.
type Duel struct {
	Format   Format
	Entrants [2]Entrant
	Games    int
	Seed     uint64
	// OnGame, if set, is given the result so far after each game.
	OnGame func(Result)
}

// A Result counts games. Wins are in the order of the entrants.
type Result struct {
	Wins  [2]int `json:"wins"`
	Draws int    `json:"draws"`
	// Ticks is the length of all the games together.
	Ticks int `json:"-"`
}

// Games returns the number of games played.
func (r Result) Games() int { return r.Wins[0] + r.Wins[1] + r.Draws }

// Interval returns the 95% Wilson interval of an entrant's share of wins in all games.
func (r Result) Interval(entrant int) (low, high float64) {
	const z = 1.959964
	n, wins := float64(r.Games()), float64(r.Wins[entrant])
	if n == 0 {
		return 0, 1
	}
	centre, margin := wins+z*z/2, z*math.Sqrt(wins*(n-wins)/n+z*z/4)
	return max(0, (centre-margin)/(n+z*z)), min(1, (centre+margin)/(n+z*z))
}

// Run plays the games. If ctx ends first, it returns those that were finished, with the cause.
func (d Duel) Run(ctx context.Context) (result Result, err error) {
	for i := range d.Games {
		seats := [2]game.Seat{game.Seat(i % 2), game.Seat(1 - i%2)}
		s, err := d.play(ctx, uint64(i/2), seats)
		if err != nil {
			return result, err
		}
		result.Ticks += int(s.Tick)
		switch {
		case s.Winners.Has(seats[0]):
			result.Wins[0]++
		case s.Winners.Has(seats[1]):
			result.Wins[1]++
		default:
			result.Draws++
		}
		if d.OnGame != nil {
			d.OnGame(result)
		}
	}
	return result, nil
}

// play returns the last state of one game.
func (d Duel) play(ctx context.Context, start uint64, seats [2]game.Seat) (*game.State, error) {
	random := rand.New(rand.NewPCG(d.Seed, start))
	seeds := [2]uint64{random.Uint64(), random.Uint64()}
	s, step, err := d.Format.begin(random)
	if err != nil {
		return nil, err
	}
	var players [2]bots.Bot
	for i, seat := range seats {
		players[seat] = d.Entrants[i](seeds[seat])
	}
	for {
		// The bots are shown the last state too, so that they learn how the game ended.
		var frame game.Frame
		for seat, bot := range players {
			frame.Moves[seat] = bot.Move(s, game.Seat(seat))
		}
		if err := context.Cause(ctx); err != nil || s.RoundEnd != 0 {
			return s, err
		}
		step(&frame)
	}
}

func twoSeats() []game.Snake {
	return []game.Snake{
		{Seated: true, Player: game.Player{Name: "one", Bot: true}},
		{Seated: true, Player: game.Player{Name: "two", Bot: true, Colour: 1, Team: 1}},
	}
}

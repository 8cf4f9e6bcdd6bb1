// Package duel counts the games of two bots, and says how sure the result is.
package duel

import (
	"errors"
	"fmt"

	"github.com/snakewire/snakewire/internal/lab/series"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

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
	return series.Wilson(r.Wins[entrant], r.Games())
}

func (r *Result) add(g series.Game) {
	r.Ticks += g.Ticks
	if winner, ok := g.Winner(); ok {
		r.Wins[winner]++
	} else {
		r.Draws++
	}
}

// Run plays a series of two entrants in a terminal, and prints the result.
func Run(s series.Series, asJSON bool) error {
	var result Result
	var paces [2]series.Pace
	err := s.RunInTerminal(func(g series.Game) {
		result.add(g)
		for _, seat := range g.Seats {
			paces[seat.Entrant].Add(seat.Pace)
		}
	}, func() string { return result.Progress(s.Games) })
	if asJSON {
		return errors.Join(err, cli.PrintJSON(result))
	}
	fmt.Print(result.Table([2]string{s.Entrants[0].Name, s.Entrants[1].Name}, paces))
	return err
}

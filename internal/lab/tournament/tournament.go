// Package tournament counts the games of many bots, and rates them.
package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/lab/series"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// A Standing is one entrant's results. Each of its games is a win, a loss or a draw.
type Standing struct {
	Bot    string `json:"bot"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
	// Draws are the games in which it shared the first place.
	Draws  int `json:"draws"`
	Rating int `json:"rating"`
	// Interval is the 95% interval of Rating.
	Interval [2]int `json:"interval"`
	// Forfeits are the losses in which it stopped answering.
	Forfeits int `json:"forfeits"`
	pace     series.Pace
	// label is Bot for people: entrants of one name are numbered.
	label string
}

// A tally adds up games. Their order does not matter.
type tally struct {
	entrants     []Standing
	pairs        pairs
	games, ticks int
}

func newTally(s series.Series) *tally {
	t := &tally{pairs: newPairs(len(s.Entrants), s.Players)}
	listed, seen := map[string]int{}, map[string]int{}
	for _, e := range s.Entrants {
		listed[e.Name]++
	}
	for _, e := range s.Entrants {
		seen[e.Name]++
		label := e.Name
		if listed[e.Name] > 1 {
			label = fmt.Sprintf("%s #%d", e.Name, seen[e.Name])
		}
		t.entrants = append(t.entrants, Standing{Bot: e.Name, label: label})
	}
	return t
}

func (t *tally) add(g series.Game) {
	t.games, t.ticks = t.games+1, t.ticks+g.Ticks
	t.pairs.add(g)
	_, won := g.Winner()
	for _, seat := range g.Seats {
		e := &t.entrants[seat.Entrant]
		e.pace.Add(seat.Pace)
		switch {
		case seat.Forfeited:
			e.Losses, e.Forfeits = e.Losses+1, e.Forfeits+1
		case seat.Place > 1:
			e.Losses++
		case won:
			e.Wins++
		default:
			e.Draws++
		}
	}
}

// standings returns the entrants with their ratings, best first.
func (t *tally) standings() []Standing {
	all := slices.Clone(t.entrants)
	round := func(x float64) int { return int(math.Round(x)) }
	for i, r := range t.pairs.rate() {
		all[i].Rating, all[i].Interval = round(r.value), [2]int{round(r.value - r.margin), round(r.value + r.margin)}
	}
	slices.SortStableFunc(all, func(a, b Standing) int { return cmp.Or(b.Rating-a.Rating, b.Wins-a.Wins) })
	return all
}

func (t *tally) progress(total int) string {
	const nameWidth = 16
	line := series.Bar(t.games, total)
	if leader := slices.MaxFunc(t.entrants, func(a, b Standing) int { return a.Wins - b.Wins }); leader.Wins > 0 {
		line += "  most wins: " + text.Fit(leader.label, text.NameBytes, nameWidth)
	}
	return line
}

func (t *tally) table() string {
	rows, notes := [][]string{{"bot", "rating", "wins", "losses", "draws", "share of wins", "ms a move"}}, ""
	for _, s := range t.standings() {
		games := s.Wins + s.Losses + s.Draws
		low, high := series.Wilson(s.Wins, games)
		rows = append(rows, []string{
			s.label, fmt.Sprintf("%4d ±%d", s.Rating, s.Interval[1]-s.Rating),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Losses), strconv.Itoa(s.Draws),
			fmt.Sprintf("%6s (%.0f to %.0f)", series.Percent(float64(s.Wins)/float64(max(1, games))), 100*low, 100*high), s.pace.String(),
		})
		if s.Forfeits > 0 {
			notes += fmt.Sprintf("%s forfeited %s.\n", s.label, text.Count(s.Forfeits, "game"))
		}
	}
	return fmt.Sprintf("%s\nGames: %d, of %d ticks on average. The intervals are 95%%.\n%s", text.Table(rows), t.games, t.ticks/max(1, t.games), notes)
}

// Run plays a series in a terminal, and prints the standings.
func Run(s series.Series, asJSON bool) error {
	total, err := s.Total()
	if err != nil {
		return err
	}
	t := newTally(s)
	err = s.RunInTerminal(t.add, func() string { return t.progress(total) })
	if asJSON {
		return errors.Join(err, cli.PrintJSON(t.standings()))
	}
	fmt.Print(t.table())
	return err
}

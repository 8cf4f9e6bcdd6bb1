// Package record is what a player has achieved: medals, bests, the daily streak and recent results.
package record

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/solo/stage"
)

const (
	keptGames = 50
	// keptDailies is over a year of them. The streak is counted apart, and so has no limit.
	keptDailies = 400
)

// A Record is one player's. The zero value is a newcomer's.
type Record struct {
	// FreePlay is set once the player has set up a game of their own, until they next play a stage.
	FreePlay bool   `toml:"free_play"`
	Streak   Streak `toml:"streak"`
	// Stages has the first game and the ladder by ID, and Dailies the daily challenges by date.
	Stages  map[string]Best `toml:"stage"`
	Dailies map[string]Best `toml:"daily"`
	// Recent has the latest first.
	Recent []Game `toml:"recent"`
}

// A Best is the best of the tries at a stage.
type Best struct {
	stage.Result
	Tries int `toml:"tries" json:"tries"`
}

// TriesText returns "1 try" or "2 tries".
func (b Best) TriesText() string {
	if b.Tries == 1 {
		return "1 try"
	}
	return fmt.Sprint(b.Tries, " tries")
}

// A Game is one recent result: of a stage, or of a match with a place.
type Game struct {
	At   time.Time `toml:"at" json:"at"`
	Name string    `toml:"name" json:"name"`
	stage.Result
	Place   int `toml:"place,omitzero" json:"place,omitzero"`
	Players int `toml:"players,omitzero" json:"players,omitzero"`
}

// Rank returns a match's place, as in "2 of 4", or a stage's medal.
func (g Game) Rank() string {
	switch {
	case g.Place > 0:
		return fmt.Sprintf("%d of %d", g.Place, g.Players)
	case g.Medal > stage.NoMedal:
		return g.Medal.String()
	}
	return ""
}

func (r *Record) bests(s *stage.Stage) *map[string]Best {
	if s.Kind == stage.Daily {
		return &r.Dailies
	}
	return &r.Stages
}

// Best returns a stage's best, which has no tries until the stage has been played.
func (r *Record) Best(s *stage.Stage) Best { return (*r.bests(s))[s.ID] }

// Tried records an attempt at a stage.
func (r *Record) Tried(s *stage.Stage, result stage.Result, at time.Time) {
	bests, best := r.bests(s), r.Best(s)
	best.Tries++
	if result.Beats(best.Result) {
		best.Result = result
	}
	if *bests == nil {
		*bests = map[string]Best{}
	}
	(*bests)[s.ID] = best
	if s.Kind == stage.Daily {
		r.Streak.add(s.ID)
		for _, date := range r.Dates()[:max(0, len(r.Dailies)-keptDailies)] {
			delete(r.Dailies, date)
		}
	} else {
		r.FreePlay = false
	}
	r.Played(Game{At: at, Name: s.Title(), Result: result})
}

// Played adds a game to the recent ones.
func (r *Record) Played(g Game) {
	g.At = g.At.UTC().Truncate(time.Second)
	r.Recent = append([]Game{g}, r.Recent[:min(len(r.Recent), keptGames-1)]...)
}

// Dates returns those of the daily challenges that were played, oldest first.
func (r *Record) Dates() []string { return slices.Sorted(maps.Keys(r.Dailies)) }

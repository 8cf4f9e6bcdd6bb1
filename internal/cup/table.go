// Package cup keeps the score of a cup, which is a number of matches with points by place, and
// says which mode and maps each match has. It is pure. docs/cup.md states the rules.
package cup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
)

const (
	// MaxMatches is the longest cup, and DefaultMatches one of about a quarter of an hour.
	MaxMatches, DefaultMatches = 20, 5
	// MaxRows leaves room for as many leavers as there are seats.
	MaxRows = 2 * game.MaxSeats
	// FirstPlace is what first place is worth, however many play. Last place is worth nothing.
	FirstPlace = 100
	// missedMatch is the most that a latecomer is given for each earlier match: half an average result.
	missedMatch = FirstPlace / 4
)

// A Table is a cup as it stands. The zero value is no cup. Its methods are public, as those of
// lobby.Cup, so what only a room needs is a function.
type Table struct {
	// Matches is the length of the cup, and Played counts the matches that have been scored.
	Matches, Played int
	// NextMode and NextMap are those of the match in play or, between matches, of the one to come.
	NextMode game.Mode
	NextMap  string
	// Rows are sorted, best first. They include those who have left.
	Rows []Row
}

// A Row is one player's part in a cup.
type Row struct {
	game.Player
	// Place counts from 1, and equals share one. Was is the place before the last match, or 0.
	Place, Was uint8
	// Points include Gain, which the last match added.
	Points uint16
	Gain   uint8
	// Played and Won count matches.
	Played, Won uint8
	// Started is set for one who was seated when the match in play began.
	Started bool
}

// A Finisher is a player's place in one match.
type Finisher struct {
	game.Player
	Place uint8
	Won   bool
}

// Over reports whether the last match has been played.
func (t *Table) Over() bool { return t.Matches > 0 && t.Played >= t.Matches }

// Find returns nil for a player who has no row. A row goes by name, so it outlasts a visit.
func (t *Table) Find(p game.Player) *Row {
	if i := slices.IndexFunc(t.Rows, func(r Row) bool { return r.is(p) }); i >= 0 {
		return &t.Rows[i]
	}
	return nil
}

func (r Row) is(p game.Player) bool { return r.Bot == p.Bot && strings.EqualFold(r.Name, p.Name) }

// Begin notes who starts a match. It may be called again for a match that is restarted.
func Begin(t *Table, players []game.Player) {
	t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return r.Played == 0 })
	for i := range t.Rows {
		t.Rows[i].Started = false
	}
	for _, p := range players {
		t.enter(p).Started = true
	}
	t.rank(players)
}

// Score adds a match. People who started it and are not among the finishers share last place.
func Score(t *Table, finishers []Finisher) {
	var players []game.Player
	for _, f := range finishers {
		players = append(players, f.Player)
		t.enter(f.Player)
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return r.Bot && !slices.ContainsFunc(players, r.is) })
	field := len(finishers)
	for i := range t.Rows {
		r := &t.Rows[i]
		if r.Started && !slices.ContainsFunc(players, r.is) {
			r.Played++
			field++
		}
		r.Started, r.Gain, r.Was = false, 0, r.Place
		if t.Played == 0 {
			r.Was = 0
		}
	}
	for _, f := range finishers {
		r := t.Find(f.Player)
		r.Gain = points(f.Place, finishers, field)
		r.Points += uint16(r.Gain)
		r.Played++
		if f.Won {
			r.Won++
		}
	}
	t.Played++
	t.rank(players)
}

// points is the share of the others in the field that a place beats. An equal counts as half.
func points(place uint8, finishers []Finisher, field int) uint8 {
	others := field - 1
	if others == 0 {
		return FirstPlace
	}
	halves := 2*others + 1 // and the player is one of the equals
	for _, f := range finishers {
		halves -= 1 + cmp.Compare(place, f.Place)
	}
	return uint8((FirstPlace*halves + others) / (2 * others))
}

// enter returns a player's row, which is new for a latecomer.
func (t *Table) enter(p game.Player) *Row {
	if r := t.Find(p); r != nil {
		r.Player = p
		return r
	}
	t.Rows = append(t.Rows, Row{Player: p, Points: StartingPoints(t)})
	return &t.Rows[len(t.Rows)-1]
}

// StartingPoints returns what a latecomer is given for the matches that have been played.
func StartingPoints(t *Table) uint16 {
	start := uint16(missedMatch * t.Played)
	for _, r := range t.Rows {
		if int(r.Played) == t.Played {
			start = min(start, r.Points)
		}
	}
	return start
}

// rank sorts the rows. If there are too many, it drops the lowest of those who are not present.
func (t *Table) rank(present []game.Player) {
	slices.SortStableFunc(t.Rows, betterFirst)
	for i := len(t.Rows) - 1; i >= 0 && len(t.Rows) > MaxRows; i-- {
		if !slices.ContainsFunc(present, t.Rows[i].is) {
			t.Rows = slices.Delete(t.Rows, i, i+1)
		}
	}
	for i := range t.Rows {
		t.Rows[i].Place = uint8(i + 1)
		if i > 0 && betterFirst(t.Rows[i-1], t.Rows[i]) == 0 {
			t.Rows[i].Place = t.Rows[i-1].Place
		}
	}
}

func betterFirst(a, b Row) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Won, a.Won), cmp.Compare(b.Played, a.Played), cmp.Compare(b.Gain, a.Gain))
}

package lobby

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

// keptStandings is how many names a room remembers before it forgets those who have gone.
const keptStandings = 256

// A Placing is how one snake did in a match.
type Placing struct {
	game.Player
	Seat game.Seat
	// Place counts from 1. Equals share one.
	Place uint8
	// Won is set for the side that took the match. After a draw nobody has it.
	Won bool
	// Rounds counts the rounds won.
	Rounds  uint8
	Score   uint32
	Kills   uint16
	Longest uint16
}

// Rank returns a match's placings as it stands, best first.
func Rank(s *game.State) (placings []Placing) {
	for i, snake := range s.Snakes {
		if seat := game.Seat(i); snake.Seated {
			placings = append(slices.Grow(placings, len(s.Snakes)-i), Placing{
				Player: snake.Player, Seat: seat, Won: s.Over && s.Winners.Has(seat),
				Rounds: snake.Wins, Score: snake.Score, Kills: snake.Kills, Longest: snake.Longest,
			})
		}
	}
	return ranked(placings)
}

func ranked(placings []Placing) []Placing {
	slices.SortStableFunc(placings, betterFirst)
	for i := range placings {
		placings[i].Place = uint8(i + 1)
		if i > 0 && betterFirst(placings[i-1], placings[i]) == 0 {
			placings[i].Place = placings[i-1].Place
		}
	}
	return placings
}

func betterFirst(a, b Placing) int {
	switch {
	case a.Won && !b.Won:
		return -1
	case b.Won && !a.Won:
		return 1
	}
	return cmp.Or(cmp.Compare(b.Rounds, a.Rounds), cmp.Compare(b.Score, a.Score))
}

// Stop lets the owner end a drop-in match, which may have no end of its own.
func (r *Room) Stop(now time.Time, id MemberID, s *game.State) error {
	if err := r.requireOwner(now, id, "end the match"); err != nil {
		return err
	}
	if r.phase != Playing || !r.settings.Rules.Mode.DropIn() {
		return OutOfOrder.refuse("only an arena match can be ended early")
	}
	r.Finish(now, s)
	return nil
}

// Finish ends the match and adds it to the standings. A match in which no snake moved
// leaves no results.
func (r *Room) Finish(now time.Time, s *game.State) {
	if r.phase != Playing {
		return
	}
	r.unreadyAll(now)
	// One who came too late to move has no part in the result, even if their team won.
	placings := ranked(slices.DeleteFunc(Rank(s), func(p Placing) bool { return p.Longest == 0 && !slices.Contains(r.starters, p.Name) }))
	if len(placings) == 0 || s.Round == 0 || s.Round == 1 && cmp.Or(s.RoundEnd, s.Tick) < s.RoundStart {
		r.enter(Waiting, time.Time{})
		return
	}
	if len(r.standings) > keptStandings {
		maps.DeleteFunc(r.standings, func(name string, _ Standing) bool { return !r.nameTaken(name) })
	}
	if r.settings.Cup > 0 && !s.Over {
		awardMatch(placings, s)
	}
	r.placings, r.pauseUsed, r.restarts = placings, 0, 0
	for _, p := range r.placings {
		standing := r.standings[p.Name]
		standing.Played++
		if p.Won {
			standing.Won++
		}
		for _, other := range r.placings {
			if other.Place > p.Place {
				standing.Points++
			}
		}
		r.standings[p.Name] = standing
	}
	if r.settings.Cup > 0 {
		r.scoreCupMatch()
	}
	var until time.Time
	switch {
	case r.settings.Cup > 0 && (r.options.Open || !r.cup.Over() && len(r.members) > 1):
		until = now.Add(tableFor)
	case r.options.Open:
		until = now.Add(resultsFor)
	}
	r.enter(Results, until)
}

func (r *Room) unreadyAll(now time.Time) {
	for _, m := range r.members {
		m.Ready, m.active = false, now
	}
}

package rating

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// Abort reports a match that the server cut short, unless it was reported. Only lengths count.
func (s *Scorer) Abort(now time.Time) {
	s.ReportLengths(now)
	s.Closed = s.Closed || s.Room.Match != nil
}

// ReportLengths reports the longest snakes so far of a match that is in play.
func (s *Scorer) ReportLengths(now time.Time) {
	if s.Closed || s.Room.Match == nil {
		return
	}
	for i := range s.Participants {
		s.reportLength(now, &s.Participants[i])
	}
}

// reportLength reports a length that no result has carried yet.
func (s *Scorer) reportLength(now time.Time, p *Participant) {
	if p.Longest > max(p.Reported, game.StartLength) && p.Player != "" {
		s.Report(now, []ledger.Entry{{Player: p.Player, Name: p.Name, Longest: p.Longest}})
	}
	p.Reported = max(p.Reported, p.Longest)
}

// Finish reports a match that has ended, unless it was reported.
func (s *Scorer) Finish(now time.Time) {
	m := s.Room.Match
	if s.Closed || !m.Begun() || !m.HasWinner() {
		s.Abort(now)
		return
	}
	s.Closed = true
	var entries []ledger.Entry
	placings := s.placings(now)
	for _, p := range s.Participants {
		if neverMoved := !p.Starter && p.Longest == 0; p.Player == "" || neverMoved {
			continue
		}
		e := s.entry(m.State, placings, p)
		if i := slices.IndexFunc(entries, func(other ledger.Entry) bool { return other.Player == e.Player }); i >= 0 {
			entries[i] = worseOf(entries[i], e)
		} else {
			entries = append(entries, e)
		}
	}
	if len(entries) > 0 {
		s.Report(now, entries)
	}
}

// placings has every seated snake, and the winners that the room names for a finished match.
func (s *Scorer) placings(now time.Time) []lobby.Placing {
	placings, outcome := lobby.Rank(s.Room.Match.State), s.Room.Outcome(now)
	for i, p := range placings {
		won := func(other lobby.Placing) bool { return other.Seat == p.Seat && other.Won }
		placings[i].Won = p.Won || outcome.Finished && slices.ContainsFunc(outcome.Placings, won)
	}
	return placings
}

func (t *Tally) entry(state *game.State, placings []lobby.Placing, p Participant) ledger.Entry {
	e := ledger.Entry{Player: p.Player, Name: p.Name, Longest: p.Longest, Played: true}
	teams := state.Rules.Teams > 0
	if teams {
		e.Team = p.Team + 1
	}
	side := state.Side(p.Seat)
	switch {
	case p.Forfeit > 0:
		// Below all who stayed, and the first to give up is last.
		e.Place = game.MaxSeats + 1 + t.Forfeits - p.Forfeit
	case slices.ContainsFunc(placings, func(other lobby.Placing) bool { return other.Bot && side.Has(other.Seat) }):
		// A bot's play must earn nothing for its team.
	default:
		best := placings[slices.IndexFunc(placings, func(other lobby.Placing) bool { return side.Has(other.Seat) })]
		e.Place = int(best.Place)
		beatSomeone := slices.ContainsFunc(t.Participants, func(other Participant) bool {
			return other.Player != p.Player && (!teams || other.Team != p.Team)
		})
		lastLeft := !slices.ContainsFunc(placings, func(other lobby.Placing) bool { return !side.Has(other.Seat) })
		e.Won = beatSomeone && (best.Won || lastLeft && !state.Snakes[p.Seat].StandIn(state.Tick))
	}
	e.Absent = p.Forfeit == 0 && !e.Won && state.Snakes[p.Seat].StandIn(state.Tick)
	if !p.Starter {
		e.Place = 0
	}
	return e
}

// worseOf makes one entry of two for the same key, so that a second seat gains it nothing.
func worseOf(a, b ledger.Entry) ledger.Entry {
	if b.Place > a.Place {
		a, b = b, a
	}
	a.Won, a.Longest = a.Won && b.Won, max(a.Longest, b.Longest)
	return a
}

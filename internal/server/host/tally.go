package host

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// A tally follows the people of one match, so that its result includes those who left.
// It is plain data, which can go with a match that moves to another server.
type tally struct {
	Tick game.Tick // the last one seen
	// Stints has one for each time that a member took a seat of its own.
	Stints []stint
	// Forfeits counts those who have given up, to put them in order.
	Forfeits int
	Closed   bool
}

// A stint is one member's time in its own seat. Those who share its keyboard have none.
type stint struct {
	Member lobby.MemberID
	Player ledger.PlayerID
	Seat   game.Seat
	Name   string
	Team   uint8
	// Starter is set for one who was there when the first round began. Others are not rated.
	Starter bool
	Gone    bool
	// Forfeit is this stint's number among those who gave up, or 0.
	Forfeit int
	// Reported is the greatest length that a result has carried.
	Longest, Reported uint16
}

// hasWinner reports whether a match under these rules comes to an end of its own.
func hasWinner(rules game.Rules) bool { return !rules.Mode.DropIn() || rules.TimeLimit > 0 }

func begun(s *game.State) bool {
	return s.Round > 1 || s.Round == 1 && s.Tick >= s.RoundStart && (s.RoundEnd == 0 || s.RoundEnd >= s.RoundStart)
}

// keepScore brings the tally up to the match's last tick.
func (r *room) keepScore(now time.Time) {
	t, m := &r.tally, r.match
	if t.Closed || t.Tick == m.state.Tick {
		return
	}
	t.Tick = m.state.Tick
	var followed game.SeatSet
	for i := range t.Stints {
		st := &t.Stints[i]
		if st.Gone {
			continue
		}
		if st.Gone = m.roster.seats[st.Seat].Member != st.Member; st.Gone {
			t.forfeit(st)
		} else {
			followed, st.Longest = followed.With(st.Seat), m.state.Snakes[st.Seat].Longest
		}
		if st.Longest > st.Reported && (st.Gone || !hasWinner(m.state.Rules) && !m.state.Snakes[st.Seat].Alive) {
			r.reportLength(now, st)
		}
	}
	// Only a starter's leaving is remembered, so comings and goings cannot pile up.
	rated := begun(m.state) && hasWinner(m.state.Rules)
	t.Stints = slices.DeleteFunc(t.Stints, func(st stint) bool { return st.Gone && (!rated || !st.Starter) })
	for seat := range m.state.Snakes {
		if o := &m.roster.seats[seat]; o.Member != 0 && !followed.Has(o.Seat) {
			r.beginStint(o)
		}
	}
	if m.state.Over {
		r.closeTally(now, true)
	}
}

func (r *room) beginStint(o *lobby.Occupant) {
	occupants := r.lobby.Occupants()
	own := slices.IndexFunc(occupants, func(other lobby.Occupant) bool { return other.Member == o.Member })
	if own >= 0 && occupants[own].Seat == o.Seat {
		state := r.match.state
		r.tally.Stints = append(r.tally.Stints, stint{
			Member: o.Member, Player: r.session(o.Member).player(), Seat: o.Seat, Name: r.session(o.Member).name, Team: o.Team,
			// An arena begins without waiting for its players' clocks.
			Starter: !begun(state) || state.Rules.Mode.DropIn() && time.Duration(state.Tick)*r.lobby.Settings().Period <= clockWait,
		})
	}
}

func (t *tally) forfeit(st *stint) {
	if st.Forfeit == 0 {
		t.Forfeits++
		st.Forfeit = t.Forfeits
	}
}

// concede counts a member as having given up. That is also the price of cutting short a
// match or a rival's part in it, which would otherwise be a way not to lose.
func (r *room) concede(id lobby.MemberID) {
	if i := r.tally.find(id); i >= 0 && r.match != nil && begun(r.match.state) {
		r.tally.forfeit(&r.tally.Stints[i])
	}
}

func (t *tally) find(id lobby.MemberID) int {
	return slices.IndexFunc(t.Stints, func(st stint) bool { return st.Member == id && !st.Gone })
}

func (r *room) reportLength(now time.Time, st *stint) {
	if st.Reported = st.Longest; st.Player != "" && st.Longest > game.StartLength {
		r.report(now, []ledger.Entry{{Player: st.Player, Name: st.Name, Longest: st.Longest}})
	}
}

package host

import (
	"math"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// An Outcome is a result to be saved, with the sessions to tell once it has been.
type Outcome struct {
	ledger.Result
	Sessions map[ledger.PlayerID]netproto.SessionID
}

// A ScoreAsk asks the driver for the leaderboard, which it gives to [Host.Tell].
type ScoreAsk struct {
	Session netproto.SessionID
	Player  ledger.PlayerID
}

// Tell sends a message to a session, if it is still there.
func (h *Host) Tell(now time.Time, id netproto.SessionID, m netproto.Message) {
	if s := h.sessions[id]; s != nil {
		s.main.send(now, m)
	}
}

func (s *session) player() ledger.PlayerID { return ledger.IDOf(s.caller.Key) }

// closeTally reports the match, once. Of one that the server cut short only lengths count.
func (r *room) closeTally(now time.Time, decided bool) {
	t := &r.tally
	if t.Closed || r.match == nil {
		return
	}
	t.Closed = true
	state := r.match.state
	if !decided || !begun(state) || !hasWinner(state.Rules) {
		for i := range t.Stints {
			if st := &t.Stints[i]; st.Longest > st.Reported {
				r.reportLength(now, st)
			}
		}
		return
	}
	var entries []ledger.Entry
	placings := lobby.Rank(state)
	for _, st := range t.Stints {
		if st.Player == "" {
			continue
		}
		e := t.entry(state, placings, st)
		if i := slices.IndexFunc(entries, func(other ledger.Entry) bool { return other.Player == e.Player }); i >= 0 {
			entries[i] = worseOf(entries[i], e)
		} else {
			entries = append(entries, e)
		}
	}
	if len(entries) > 0 {
		r.report(now, entries)
	}
}

func (t *tally) entry(state *game.State, placings []lobby.Placing, st stint) ledger.Entry {
	e := ledger.Entry{Player: st.Player, Name: st.Name, Longest: st.Longest, Played: true}
	teams := state.Rules.Teams > 0
	if teams {
		e.Team = st.Team + 1
	}
	side := state.Side(st.Seat)
	switch {
	case st.Forfeit > 0:
		// Below all who stayed, and the first to give up is last.
		e.Place = game.MaxSeats + 1 + t.Forfeits - st.Forfeit
	case slices.ContainsFunc(placings, func(p lobby.Placing) bool { return p.Bot && side.Has(p.Seat) }):
		// A bot's play must earn nothing for its team.
	default:
		best := placings[slices.IndexFunc(placings, func(p lobby.Placing) bool { return side.Has(p.Seat) })]
		e.Place = int(best.Place)
		beatSomeone := slices.ContainsFunc(t.Stints, func(other stint) bool {
			return other.Player != st.Player && (!teams || other.Team != st.Team)
		})
		lastLeft := !slices.ContainsFunc(placings, func(p lobby.Placing) bool { return !side.Has(p.Seat) })
		e.Won = beatSomeone && (best.Won || lastLeft && !state.Snakes[st.Seat].StandIn(state.Tick))
	}
	e.Absent = st.Forfeit == 0 && !e.Won && state.Snakes[st.Seat].StandIn(state.Tick)
	if !st.Starter {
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

func (r *room) report(now time.Time, entries []ledger.Entry) {
	h := r.host
	o := Outcome{
		Result:   ledger.Result{ID: ledger.NewResultID(now, h.random.Uint64()), At: now.UTC(), Room: r.lobby.Name(), Entries: entries},
		Sessions: map[ledger.PlayerID]netproto.SessionID{},
	}
	for _, s := range r.members {
		if i := r.tally.find(s.member); i >= 0 {
			o.Sessions[r.tally.Stints[i].Player] = s.id
		}
	}
	h.effects.Outcomes = append(h.effects.Outcomes, o)
}

// ScoreRow returns a record as it goes to a client.
func ScoreRow(rank int, r ledger.Record, asker ledger.PlayerID) netproto.Score {
	return netproto.Score{
		Rank: uint32(rank), Name: r.Name, Tag: r.Player.Tag(), You: r.Player == asker,
		Rating: uint16(min(max(r.Rating, 0), math.MaxUint16)), Played: r.Played, Wins: r.Wins, Longest: r.Longest,
	}
}

// Package rating turns a room's matches into entries for the ledger: who played, who won,
// who gave up, and in what order.
package rating

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// A Tally follows the people of one match, so that its result includes those who left.
// Its JSON is part of a room transfer, so the names and their order are fixed.
type Tally struct {
	// Tick is the last one seen.
	Tick game.Tick `json:"-"`
	// Participants has one for each time that a member took a seat of its own.
	Participants []Participant `json:"stints,omitempty"`
	// Forfeits counts those who have given up, to put them in order.
	Forfeits int `json:"forfeits,omitempty"`
	// Closed is set once the result has been reported.
	Closed bool `json:"counted,omitempty"`
}

// A Participant is one member's time in its own seat. Those who share its keyboard have none.
type Participant struct {
	Member lobby.MemberID  `json:"member"`
	Player ledger.PlayerID `json:"player,omitempty"`
	Seat   game.Seat       `json:"seat"`
	Name   string          `json:"name"`
	Team   uint8           `json:"team,omitempty"`
	// Starter is set for one who was there when the first round began. Others are not rated.
	Starter bool `json:"starter,omitempty"`
	Gone    bool `json:"gone,omitempty"`
	// Forfeit is this participant's number among those who gave up, or 0.
	Forfeit int    `json:"forfeit,omitempty"`
	Longest uint16 `json:"longest"`
	// Reported is the greatest length that a result has carried.
	Reported uint16 `json:"reported,omitempty"`
}

// A Scorer keeps the tally of a room's current match.
type Scorer struct {
	Tally
	Room *room.Room
	// Identify returns a member's ID in the ledger, which a guest lacks, and its name.
	Identify func(lobby.MemberID) (ledger.PlayerID, string)
	// Report takes the entries of one result.
	Report func(now time.Time, entries []ledger.Entry)
}

// Update brings the tally up to the match's last tick.
func (s *Scorer) Update(now time.Time) {
	m := s.Room.Match
	if s.Closed || s.Tick == m.State.Tick {
		return
	}
	s.Tick = m.State.Tick
	var followed game.SeatSet
	for i := range s.Participants {
		p := &s.Participants[i]
		if p.Gone {
			continue
		}
		p.Gone = m.Seats[p.Seat].Member != p.Member
		if p.Gone {
			s.forfeit(p)
		} else {
			followed, p.Longest = followed.With(p.Seat), m.State.Snakes[p.Seat].Longest
		}
		if p.Gone || !m.HasWinner() && !m.State.Snakes[p.Seat].Alive {
			s.reportLength(now, p)
		}
	}
	// Only starters are kept after they leave, so that the list stays bounded.
	rated := m.Begun() && m.HasWinner()
	s.Participants = slices.DeleteFunc(s.Participants, func(p Participant) bool { return p.Gone && (!rated || !p.Starter) })
	for seat := range m.State.Snakes {
		if o := &m.Seats[seat]; o.Member != 0 && !followed.Has(o.Seat) {
			s.add(o)
		}
	}
	if m.State.Over {
		s.Finish(now)
	}
}

// add starts to follow an occupant, if the seat is the first of its member's.
func (s *Scorer) add(o *lobby.Occupant) {
	l, m := s.Room.Lobby, s.Room.Match
	occupants := l.Occupants()
	own := slices.IndexFunc(occupants, func(other lobby.Occupant) bool { return other.Member == o.Member })
	if own >= 0 && occupants[own].Seat == o.Seat {
		player, name := s.Identify(o.Member)
		s.Participants = append(s.Participants, Participant{
			Member: o.Member, Player: player, Seat: o.Seat, Name: name, Team: o.Team,
			// An arena begins without waiting for its players' clocks.
			Starter: !m.Begun() || m.State.Rules.Mode.DropIn() && time.Duration(m.State.Tick)*l.Settings().Period <= match.ClockWait,
		})
	}
}

// Find returns a member's participant, or nil if it has no seat of its own.
func (t *Tally) Find(id lobby.MemberID) *Participant {
	if i := slices.IndexFunc(t.Participants, func(p Participant) bool { return p.Member == id && !p.Gone }); i >= 0 {
		return &t.Participants[i]
	}
	return nil
}

// Concede counts a member as having given up. It is for one who leaves, and for an owner
// who stops the match, which would otherwise be a way not to lose.
func (s *Scorer) Concede(id lobby.MemberID) {
	if p := s.Find(id); p != nil && s.Room.Match != nil && s.Room.Match.Begun() {
		s.forfeit(p)
	}
}

// Kicked makes an owner who kicks a rated rival concede, for the same reason.
func (s *Scorer) Kicked(owner, target lobby.MemberID) {
	if p := s.Find(target); p != nil && p.Starter && p.Player != "" {
		s.Concede(owner)
	}
}

func (t *Tally) forfeit(p *Participant) {
	if p.Forfeit == 0 {
		t.Forfeits++
		p.Forfeit = t.Forfeits
	}
}

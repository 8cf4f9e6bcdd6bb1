package host

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// clockWait is how long a seat waits for its client's first move before it joins anyway.
	clockWait = 4 * time.Second
	// idleLimit is how long a snake in an open room may go without a turn. Its seat is
	// better used by someone else.
	idleLimit = 30 * time.Second
)

// A roster is who the match has in each seat. It follows the lobby's, a frame behind.
type roster struct {
	seats    [game.MaxSeats]lobby.Occupant
	revision uint64 // the lobby's, when last they were the same
}

func (r *roster) seatsOf(id lobby.MemberID) (seats game.SeatSet) {
	for seat, o := range r.seats {
		if o.Member == id {
			seats = seats.With(game.Seat(seat))
		}
	}
	return seats
}

// seatPlayers adds the events that bring the match's seats in line with the lobby's.
// It reports whether they are, or some player's clock is still to start.
func (m *match) seatPlayers(now time.Time, frame *game.Frame) (complete bool) {
	l := m.room.lobby
	if m.roster.revision == l.Revision() {
		return true
	}
	m.room.tell(now) // a client must know its seats before a frame fills them
	var wanted [game.MaxSeats]lobby.Occupant
	for _, o := range l.Occupants() {
		wanted[o.Seat] = o
	}
	complete = true
	for i, want := range wanted {
		seat, have := game.Seat(i), &m.roster.seats[i]
		if *have == want {
			continue
		}
		if *have != (lobby.Occupant{}) {
			frame.Events = append(frame.Events, game.Event{Kind: game.PlayerLeaves, Seat: seat})
			*have, m.brains.bots[seat] = lobby.Occupant{}, nil
		}
		switch {
		case want == lobby.Occupant{}:
		case !want.Bot && m.room.session(want.Member).startingClock(now):
			complete = false
		default:
			frame.Events = append(frame.Events, game.Event{Kind: game.PlayerJoins, Seat: seat, Player: want.Player})
			*have = want
			m.brains.seat(seat, want.Level, m.referee.Rand.Uint64())
		}
	}
	for _, s := range m.room.members {
		s.viewer.peer.Seats = m.roster.seatsOf(s.member)
	}
	if complete {
		m.roster.revision = l.Revision()
	}
	return complete
}

func (s *session) startingClock(now time.Time) bool {
	return s.main != nil && s.viewer.peer.Feedback().Tick == 0 && now.Sub(s.viewer.since) < clockWait
}

// watchForIdlers moves to watching those in an open room who have stopped playing.
func (m *match) watchForIdlers(now time.Time, moves *game.Moves) {
	if m.room.kind == "" {
		return
	}
	for _, s := range m.room.members {
		v, steering := &s.viewer, false
		for i := range m.state.Snakes {
			if seat := game.Seat(i); v.peer.Seats.Has(seat) && m.state.Moving(seat) && !m.state.Snakes[i].StandIn(m.state.Tick+1) {
				if steering = true; moves[seat] != game.Straight {
					v.idle = 0
				}
			}
		}
		if steering {
			v.idle += m.sealer.Period()
		}
		if v.idle > idleLimit && m.room.lobby.Sit(now, s.member, lobby.Party{Watch: true}) == nil {
			v.idle = 0
			s.notify(now, "You seemed to be away, so you are watching now. Take a seat to play again.")
		}
	}
}

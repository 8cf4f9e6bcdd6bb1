package match

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

const (
	// ClockWait is how long a seat waits for its client's first move before it joins anyway.
	ClockWait = 4 * time.Second
	// idleLimit is how long a snake may go without a turn before its seat is freed for others.
	idleLimit = 30 * time.Second
	// idleWarning is how long before that the player is told.
	idleWarning = 10 * time.Second
)

// syncSeats adds the events that bring the match's seats in line with the lobby's.
func (m *Match) syncSeats(now time.Time, frame *game.Frame) {
	l := m.options.Lobby
	if m.seatsRevision == l.Revision() {
		return
	}
	m.options.SendLobby(now) // a client must know its seats before a frame fills them
	var wanted [game.MaxSeats]lobby.Occupant
	for _, o := range l.Occupants() {
		wanted[o.Seat] = o
	}
	allSeated := true
	for i, want := range wanted {
		seat := game.Seat(i)
		if m.Seats[seat] == want {
			continue
		}
		if m.Seats[seat] != (lobby.Occupant{}) {
			frame.Events = append(frame.Events, game.Event{Kind: game.PlayerLeaves, Seat: seat})
			m.Seats[seat], m.bots.bySeat[seat] = lobby.Occupant{}, nil
			m.sealer.Vacate(seat)
		}
		switch {
		case want == lobby.Occupant{}:
		case !want.Bot && Find(m.viewers, want.Member).startingClock(now):
			allSeated = false
		default:
			frame.Events = append(frame.Events, game.Event{Kind: game.PlayerJoins, Seat: seat, Player: want.Player})
			m.seat(want, m.referee.Rand.Uint64())
		}
	}
	for _, v := range m.viewers {
		v.peer.Seats = m.seatsOf(v.ID)
	}
	if allSeated {
		m.seatsRevision = l.Revision()
	}
}

// awaitsClock reports whether the first round must wait, lest a slow snapshot cost a player the
// start. It does not wait for latecomers, or one who kept rejoining could hold it up for ever.
func (m *Match) awaitsClock(now time.Time) bool {
	return slices.ContainsFunc(m.viewers, func(v *Viewer) bool {
		return v.awaited && m.options.Lobby.Seats(v.ID) != 0 && v.startingClock(now)
	})
}

func (m *Match) seat(o lobby.Occupant, botSeed uint64) {
	m.Seats[o.Seat] = o
	if o.Level != 0 {
		m.bots.bySeat[o.Seat] = bots.New(o.Level, bots.Options{Seed: botSeed})
	}
}

func (m *Match) seatsOf(id lobby.MemberID) (seats game.SeatSet) {
	for seat, o := range m.Seats {
		if o.Member == id {
			seats = seats.With(game.Seat(seat))
		}
	}
	return seats
}

func (v *Viewer) startingClock(now time.Time) bool {
	return v.Link().Connected && v.peer.Feedback().Tick == 0 && now.Sub(v.addedAt) < ClockWait
}

// Touch takes a sign of life other than a turn.
func (v *Viewer) Touch() { v.idle = 0 }

// unseatIdle makes spectators of players who have not turned for idleLimit.
func (m *Match) unseatIdle(now time.Time, sealed *tick.Sealed) {
	for _, v := range m.viewers {
		steering := false
		for i := range m.State.Snakes {
			if seat := game.Seat(i); v.peer.Seats.Has(seat) && m.State.Moving(seat) && !m.State.Snakes[i].StandIn(m.State.Tick+1) {
				steering = true
				if sealed.Frame.Moves[seat] != game.Straight && !sealed.Swerved.Has(seat) {
					v.idle = 0
				}
			}
		}
		if steering {
			before := v.idle
			v.idle += m.sealer.Period()
			if warnAt := idleLimit - idleWarning; before < warnAt && v.idle >= warnAt {
				v.Send(now, &netproto.Notice{Text: "Still there? Turn within 10 s to keep your seat."})
			}
		}
		if v.idle <= idleLimit {
			continue
		}
		if err := m.options.Lobby.Sit(now, v.ID, lobby.Party{Watch: true}); err == nil {
			v.idle = 0
			v.Send(now, &netproto.Notice{Text: "You seemed to be away, so you are watching now. Take a seat to play again."})
		}
	}
}

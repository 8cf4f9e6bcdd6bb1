package transfer

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/room"
)

const (
	// ReconnectWithin is how long a restored room waits for its slowest player.
	ReconnectWithin = 3 * time.Second
	// leadIn is added to the slowest round trip. The board has not changed, so nobody needs
	// long to find their snake.
	leadIn = 100 * time.Millisecond
)

// An Arrival is a restored room's wait for its players. The room must not advance meanwhile.
type Arrival struct {
	// Confirmed is set once a player has reconnected. Until then the room may be a copy
	// of one that stayed on the old server.
	Confirmed bool

	room     *room.Room
	since    time.Time
	expected []*room.Member
	slowest  time.Duration

	wait, leadIn time.Duration
}

// Restore fills a room that was made with s.Lobby. It takes a client for each of s.Players.
func (s *Saved) Restore(now time.Time, r *room.Room, members []*room.Member) *Arrival {
	a := &Arrival{room: r, since: now, wait: s.Wait, leadIn: s.LeadIn}
	for i, m := range members {
		m.ID, m.MatchID = s.Members[i].ID, s.Players[i].Match
		if !s.Members[i].Away {
			a.expected = append(a.expected, m)
			a.slowest = max(a.slowest, min(s.Players[i].RTT, match.MaxRTT))
		}
	}
	r.Restore(now, members, s.lastMember, s.state, s.seated)
	return a
}

// Poll reports whether the wait is over. If not, it returns when to poll again, or the zero
// time while nobody has reconnected.
func (a *Arrival) Poll(now time.Time) (over bool, wake time.Time) {
	connected := func(m *room.Member) bool { return m.Link().Connected }
	a.Confirmed = a.Confirmed || slices.ContainsFunc(a.room.Members, connected)
	a.expected = slices.DeleteFunc(a.expected, func(m *room.Member) bool { return connected(m) || !slices.Contains(a.room.Members, m) })
	if !a.Confirmed {
		return false, time.Time{}
	}
	due := a.since.Add(a.wait)
	return len(a.expected) == 0 || !now.Before(due), due
}

// Resume marks those who did not come as away, restarts the match, and describes the wait.
func (a *Arrival) Resume(now time.Time) string {
	r := a.room
	for _, m := range a.expected {
		r.Lobby.SetAway(now, m.ID, true)
	}
	if r.Match != nil && !r.Lobby.Paused() {
		r.Match.Resume(now, a.slowest+a.leadIn)
	}
	return fmt.Sprintf("waited %d ms for its players, of whom %d did not come", now.Sub(a.since).Milliseconds(), len(a.expected))
}

package host

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/netproto"
)

const (
	linksEvery = time.Second
	// lostAfter outlasts the gap between a quiet client's keep-alives.
	lostAfter = 2500 * time.Millisecond
	// laggingFor is how long a missed tick shows.
	laggingFor = 3 * time.Second
)

// A linkReport is what a room last told its members of each other's links.
type linkReport struct {
	sent []netproto.SeatLink
	at   time.Time
}

// reportLinks tells the members of a change worth showing, and returns when to look again.
func (r *room) reportLinks(now time.Time) time.Time {
	if len(r.members) == 0 {
		return time.Time{}
	}
	if due := r.links.at.Add(linksEvery); now.Before(due) {
		return due.Add(linksEvery / 4) // in play a tick comes first, and saves the timer
	}
	r.links.at = now
	var links []netproto.SeatLink
	for _, o := range r.lobby.Occupants() {
		if !o.Bot {
			s := r.session(o.Member)
			links = append(links, netproto.SeatLink{Seat: o.Seat, Health: s.health(now), RTT: s.rtt()})
		}
	}
	if !slices.EqualFunc(links, r.links.sent, looksSame) {
		r.links.sent = links
		for _, s := range r.members {
			s.post(now, netproto.CurrentState, &netproto.Links{Links: links})
		}
	}
	return now.Add(linksEvery + linksEvery/4)
}

func looksSame(a, b netproto.SeatLink) bool {
	return a.Seat == b.Seat && a.Health == b.Health && (a.RTT-b.RTT).Abs() <= max(5*time.Millisecond, b.RTT/5)
}

func (s *session) health(now time.Time) netproto.Health {
	switch {
	case s.main == nil || now.Sub(s.heard) > lostAfter:
		return netproto.Lost
	case now.Sub(s.viewer.missedAt) < laggingFor:
		return netproto.Lagging
	case s.sender.Lossy(now) || s.second != nil:
		return netproto.Lossy
	}
	return netproto.Good
}

// rtt is 0 until it is known.
func (s *session) rtt() time.Duration {
	if !s.sender.Measured() {
		return 0
	}
	return s.sender.RTT()
}

package room

import (
	"math/bits"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const linksEvery = time.Second

// Member returns the member with an ID, who must be in the room.
func (r *Room) Member(id lobby.MemberID) *Member { return match.Find(r.Members, id) }

// Join adds a member and gives it an ID, unless the lobby refuses.
func (r *Room) Join(now time.Time, m *Member, v lobby.Visitor) error {
	v.ID = r.LastMember + 1
	if err := r.Lobby.Join(now, v); err != nil {
		return err
	}
	m.ID, m.Hold, r.LastMember = v.ID, 0, v.ID
	r.Members = append(r.Members, m)
	if r.Match != nil {
		r.Match.Add(now, m)
	}
	r.sendAll(now, m)
	r.tellIfQueued(now, m, v.Party)
	r.updateSummary(now)
	return nil
}

// tellIfQueued explains why a party that the lobby took has not got all its seats.
func (r *Room) tellIfQueued(now time.Time, m *Member, p lobby.Party) {
	if !p.Watch && bits.OnesCount32(uint32(r.Lobby.Seats(m.ID))) <= len(p.Guests) {
		m.Send(now, &netproto.Notice{Text: "This match's map is full. You have a seat in the next match."})
	}
}

// Reconnect is called when a member is back on a new connection.
func (r *Room) Reconnect(now time.Time, m *Member) {
	r.Lobby.SetAway(now, m.ID, false)
	r.sendAll(now, m)
}

// sendAll sends a member all that a new connection needs.
func (r *Room) sendAll(now time.Time, m *Member) {
	r.sendInfo(now, m, r.info(now))
	for _, line := range r.Lobby.Chat() {
		m.Send(now, &netproto.Chat{Line: line})
	}
	r.sentLinks = nil
	if r.Match != nil {
		r.Match.Resync(m)
	}
}

// Remove takes a member out of the room, and tells it why.
func (r *Room) Remove(now time.Time, m *Member, why lobby.Refusal) {
	if r.Match != nil {
		r.Match.Remove(m)
	}
	r.observer.Leaving(m)
	r.Lobby.Leave(m.ID)
	r.Members = slices.DeleteFunc(r.Members, func(other *Member) bool { return other == m })
	m.Send(now, &netproto.Left{Refusal: why})
	r.updateSummary(now)
}

// sendLinks levels the members' links and tells them of a visible change, and returns when
// to check again.
func (r *Room) sendLinks(now time.Time) time.Time {
	if len(r.Members) == 0 {
		return time.Time{}
	}
	if now.Sub(r.linksAt) >= linksEvery {
		r.linksAt = now
		match.Level(r.Members, r.Lobby.Settings().Level, func(m *Member) bool { return m.Link().Connected && r.Lobby.Seats(m.ID) != 0 })
		if links := r.links(now); !slices.EqualFunc(links, r.sentLinks, looksSame) {
			r.sentLinks = links
			for _, m := range r.Members {
				m.Post(now, netproto.CurrentState, &netproto.Links{Links: links})
			}
		}
	}
	return r.linksAt.Add(linksEvery + linksEvery/4) // late, so that in play a tick comes first and saves a wake-up
}

func (r *Room) links(now time.Time) (links []netproto.SeatLink) {
	for _, o := range r.Lobby.Occupants() {
		if !o.Bot {
			m := r.Member(o.Member)
			links = append(links, netproto.SeatLink{Seat: o.Seat, Health: m.Health(now), RTT: m.RTT(), Hold: m.Hold})
		}
	}
	return links
}

func looksSame(a, b netproto.SeatLink) bool {
	near := func(a, b time.Duration) bool { return (a - b).Abs() <= max(5*time.Millisecond, b/5) }
	return a.Seat == b.Seat && a.Health == b.Health && near(a.RTT, b.RTT) && near(a.Hold, b.Hold)
}

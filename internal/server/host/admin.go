package host

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A SessionNumber names a session to the server's admin. They count from 1.
type SessionNumber uint64

// A Visitor is a session as the server's admin sees it.
type Visitor struct {
	Number SessionNumber
	Name   string
	Player ledger.PlayerID
	Addr   netip.Addr
	// Room is empty outside one.
	Room string
	RTT  time.Duration
	// Away is set while the connection is lost and the session is held.
	Away bool
}

// everyone returns the sessions, oldest first, in a list that outlasts their ending.
func (h *Host) everyone() []*session {
	return slices.SortedFunc(maps.Values(h.sessions), func(a, b *session) int { return cmp.Compare(a.number, b.number) })
}

// Visitors returns the sessions, oldest first.
func (h *Host) Visitors() []Visitor {
	visitors := make([]Visitor, 0, len(h.sessions))
	for _, s := range h.everyone() {
		v := Visitor{Number: s.number, Name: s.name, Player: s.player(), Addr: s.caller.Addr, RTT: s.rtt(), Away: s.main == nil}
		if s.room != nil {
			v.Room = s.room.summary.Name
		}
		visitors = append(visitors, v)
	}
	return visitors
}

// A Census counts what a host holds now.
type Census struct{ Sessions, Seated, Bots, Rooms, Matches int }

// Census counts them.
func (h *Host) Census() Census {
	c := Census{Sessions: len(h.sessions), Rooms: len(h.directory.rooms)}
	for _, r := range h.directory.rooms {
		c.Seated, c.Bots = c.Seated+r.summary.People, c.Bots+r.summary.Bots
		if r.match != nil {
			c.Matches++
		}
	}
	return c
}

// Kick ends a session. Its player may come back.
func (h *Host) Kick(now time.Time, number SessionNumber, reason string) {
	for _, s := range h.sessions {
		if s.number == number {
			s.end(now, refuse(lobby.Kicked, "%s", withReason("the server's admin kicked you", reason)))
			return
		}
	}
}

// CloseRoom sends a room's members back to the list, and reports whether there is such a
// room. An open room starts afresh.
func (h *Host) CloseRoom(now time.Time, name, reason string) bool {
	r := h.directory.rooms[roomKey(name)]
	if r == nil {
		return false
	}
	why := refuse(lobby.Kicked, "%s", withReason("the server's admin closed the room", reason))
	r.act(now, func(r *room) {
		r.closeTally(now, false)
		for len(r.members) > 0 {
			r.release(now, r.members[0], why)
		}
	})
	return true
}

func withReason(what, reason string) string {
	if reason == "" {
		return what
	}
	return text.Line(what + ": " + reason)
}

// Announce shows a line to everyone who is connected.
func (h *Host) Announce(now time.Time, line string) {
	framed := netproto.Append(nil, &netproto.Notice{Text: text.Line(line)})
	for _, s := range h.sessions {
		s.main.write(now, framed)
	}
}

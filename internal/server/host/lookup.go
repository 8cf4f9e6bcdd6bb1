package host

import (
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A Lookup asks the fleet about a room that is not here. [Host.FinishLookup] must answer it.
type Lookup struct {
	Room string
	// Claim asks for the name, if no server has it.
	Claim bool

	session *session
	held    *heldCommands
}

// A LookupResult answers a lookup. The zero value says that the fleet cannot be reached.
type LookupResult struct {
	// Elsewhere is the server that has the room. Free says that no other does.
	Elsewhere *netproto.Server
	Free      bool
}

// Lookups returns those made since the last call.
func (h *Host) Lookups() (lookups []*Lookup) {
	lookups, h.fleet.lookups = h.fleet.lookups, nil
	return lookups
}

// offerToFleet takes a command that may be for another server: it redirects quick play, and
// starts a lookup for a room that is not here.
func (s *session) offerToFleet(now time.Time, m netproto.Message, handled uint32) (taken bool) {
	h := s.host
	if !h.fleet.joined() || s.room != nil {
		return false
	}
	l := &Lookup{session: s, held: &heldCommands{handled: handled, commands: []netproto.Message{m}}}
	switch m := m.(type) {
	case *netproto.Create:
		l.Room, l.Claim = m.Room, h.directory.firstOfKind(m.Room) == nil && !strings.Contains(m.Room, TagMark)
	case *netproto.Join:
		if m.Room == "" {
			return s.redirectQuickPlay(now, m.Party, l.held)
		}
		l.Room = m.Room
	}
	if r := h.directory.find(l.Room); l.Room == "" || r != nil && !r.unconfirmed() {
		return false
	}
	s.held, h.fleet.lookups, h.effects.FleetChanged = l.held, append(h.fleet.lookups, l), true
	return true
}

// redirectQuickPlay offers the client the servers that have space, unless it should stay here.
func (s *session) redirectQuickPlay(now time.Time, party lobby.Party, held *heldCommands) (redirected bool) {
	h, sentHere := s.host, s.features&netproto.Redirected != 0
	s.features &^= netproto.Redirected
	var self *fleetview.Peer
	if r := h.directory.quickPlay(s, party); r != nil {
		players, limit := h.Occupancy()
		self = &fleetview.Peer{Server: h.fleet.self, Load: float64(players) / float64(limit), OpenRooms: []lobby.Summary{r.Summary}}
	}
	offers := h.fleet.view.QuickPlay(party, self, s.member.RTT(), s.sender.Measured())
	if !s.canRedirect() || sentHere && self != nil || len(offers) == 0 {
		return false
	}
	s.held = held
	s.redirect(now, &netproto.Redirect{Servers: offers})
	return true
}

// FinishLookup answers a lookup, and lets its session's commands go on.
func (h *Host) FinishLookup(now time.Time, l *Lookup, result LookupResult) {
	s := l.session
	switch {
	case s.held != l.held:
		return
	case result.Elsewhere != nil && s.canRedirect():
		s.redirect(now, &netproto.Redirect{Servers: []netproto.Server{*result.Elsewhere}})
	case result.Elsewhere != nil:
		s.sendRefusal(now, refuse(lobby.NoSuchRoom, "the room %s is on another server, and this client cannot follow it; connect to %s",
			l.Room, result.Elsewhere.Address))
	default:
		switch m := l.held.commands[0].(type) {
		case *netproto.Create:
			m.Room = h.localName(m.Room, result.Free && l.Claim)
		case *netproto.Join:
			if name := h.localName(m.Room, false); h.directory.find(name) != nil {
				m.Room = name
			}
		}
		s.sendRefusal(now, s.run(now, l.held.commands[0]))
	}
	l.held.handled, l.held.commands = l.held.handled+1, l.held.commands[1:]
	s.releaseHeld(now)
}

// localName returns what a room that no other server has is called here. A name that
// the fleet has not granted gets this server's tag, so that it is unlike any other's.
func (h *Host) localName(name string, granted bool) string {
	d, tagged := &h.directory, roomlist.WithSuffix(name, h.fleet.tag)
	switch open := d.firstOfKind(name); {
	case d.find(name) != nil:
		return name
	case open != nil:
		return open.Lobby.Name()
	case granted && d.find(tagged) == nil:
		return name
	}
	return tagged
}

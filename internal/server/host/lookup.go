package host

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// heldCommands is far more than a client gives in the second or so that a hold lasts.
const heldCommands = 64

// A hold keeps a session's commands, in order, until it is known which server they are for.
type hold struct {
	handled  uint32 // before the first of them
	commands []netproto.Message
}

// A Lookup asks the fleet about a room that is not here. [Host.Found] must answer it.
type Lookup struct {
	Room string
	// Claim asks for the name, if no server has it.
	Claim bool

	session *session
	hold    *hold
}

// A Finding answers a lookup. The zero value says that the fleet cannot be asked.
type Finding struct {
	// Elsewhere is the server that has the room. Free says that no other does.
	Elsewhere *netproto.Server
	Free      bool
}

// Lookups returns those made since the last call.
func (h *Host) Lookups() (lookups []*Lookup) {
	lookups, h.fleet.lookups = h.fleet.lookups, nil
	return lookups
}

// takes reports whether a command has become the fleet's business.
func (f *fleet) takes(now time.Time, s *session, m netproto.Message) bool {
	return f != nil && f.route(now, s, m, s.handled-1)
}

func (f *fleet) route(now time.Time, s *session, m netproto.Message, handled uint32) bool {
	if h := f.held[s]; h != nil {
		if len(h.commands) == heldCommands {
			s.refuse(now, refuse(lobby.TooFast, "more than %d commands are waiting for another server", heldCommands))
		} else {
			h.commands = append(h.commands, m)
		}
		return true
	}
	if s.room != nil {
		return false
	}
	l := &Lookup{session: s, hold: &hold{handled: handled, commands: []netproto.Message{m}}}
	switch m := m.(type) {
	case *netproto.Create:
		l.Room, l.Claim = m.Room, f.openRoomOf(m.Room) == nil && !strings.Contains(m.Room, TagMark)
	case *netproto.Join:
		if l.Room = m.Room; m.Room == "" {
			return f.race(now, s, l.hold, m.Party)
		}
	}
	if r := f.host.directory.rooms[roomKey(l.Room)]; l.Room == "" || r != nil && !r.awaited() {
		return false
	}
	f.held[s], f.lookups, f.host.effects.FleetNews = l.hold, append(f.lookups, l), true
	return true
}

// handled counts a session's commands, less those that are held.
func (f *fleet) handled(s *session) uint32 {
	if h := f.held[s]; h != nil {
		return h.handled
	}
	return s.handled
}

// Found answers a lookup, and lets its session's commands go on.
func (h *Host) Found(now time.Time, l *Lookup, found Finding) {
	f, s := h.fleet, l.session
	switch {
	case f.held[s] != l.hold:
		return
	case s.ended:
	case found.Elsewhere != nil && s.roams():
		f.redirect(now, s, &netproto.Redirect{Servers: []netproto.Server{*found.Elsewhere}})
	case found.Elsewhere != nil:
		s.refuse(now, refuse(lobby.NoSuchRoom, "the room %s is on another server, and this client cannot follow it; connect to %s",
			l.Room, found.Elsewhere.Address))
	default:
		switch m := l.hold.commands[0].(type) {
		case *netproto.Create:
			m.Room = f.localName(m.Room, found.Free && l.Claim)
		case *netproto.Join:
			if name := f.localName(m.Room, false); h.directory.rooms[roomKey(name)] != nil {
				m.Room = name
			}
		}
		s.refuse(now, s.command(now, l.hold.commands[0]))
	}
	l.hold.handled, l.hold.commands = l.hold.handled+1, l.hold.commands[1:]
	f.release(now, s)
}

// localName returns what a room that no other server has is called here. A name that
// the fleet has not granted gets this server's tag, so that it is unlike any other's.
func (f *fleet) localName(name string, granted bool) string {
	rooms, tagged := f.host.directory.rooms, Suffixed(name, f.tag)
	switch open := f.openRoomOf(name); {
	case rooms[roomKey(name)] != nil:
		return name
	case open != nil:
		return open.lobby.Name()
	case granted && rooms[roomKey(tagged)] == nil:
		return name
	}
	return tagged
}

func (f *fleet) openRoomOf(kind string) *room {
	open := f.host.directory.openRooms
	if i := slices.IndexFunc(open, func(r *room) bool { return roomKey(r.kind) == roomKey(kind) }); i >= 0 {
		return open[i]
	}
	return nil
}

// release carries out the commands that were held. One of them may begin another hold.
func (f *fleet) release(now time.Time, s *session) {
	h := f.held[s]
	if delete(f.held, s); h == nil {
		return
	}
	for i, m := range h.commands {
		if !s.ended && !f.route(now, s, m, h.handled+uint32(i)) {
			s.refuse(now, s.command(now, m))
		}
	}
}

// refuse tells the client why a command failed, if it did.
func (s *session) refuse(now time.Time, err error) {
	if why := (lobby.Refusal{}); errors.As(err, &why) {
		s.main.send(now, &netproto.Refused{Refusal: why})
	}
}

package host

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// fleet is a host's part among other servers. A lone host has none.
type fleet struct {
	host    *Host
	self    netproto.Server
	tag     string
	view    FleetView
	held    map[*session]*hold
	lookups []*Lookup
	leaving bool
}

// A FleetView is what a host is told of the other servers. It is never changed afterwards.
type FleetView struct {
	// Peers are those that take players, the least loaded first.
	Peers []Peer
	// Rooms are the first of their rooms, in the order of [CompareRooms].
	Rooms []lobby.Summary
	// Seats says which server holds each seat.
	Seats map[SeatMark]*netproto.Server
}

// A Peer is another server.
type Peer struct {
	netproto.Server
	// Load is the share of its limit of players that it has.
	Load      float64
	OpenRooms []lobby.Summary
}

// A SeatMark finds the server that a token is good for, and does not give the token away.
type SeatMark [8]byte

func markOf(token netproto.Token) SeatMark {
	sum := sha256.Sum256(token[:])
	return SeatMark(sum[:])
}

// A Listing is one of this host's rooms, for the fleet's list.
type Listing struct {
	lobby.Summary
	Seated []SeatMark
	// Wish, if set, is the plain name that an empty open room would rather have.
	Wish string
	// From is the server that the room came from, if any. Awaited is set until a player
	// has followed it, for until then it may be a copy of a room that stayed there.
	From    string
	Awaited bool
	// Departing is set while the room is being offered to another server.
	Departing bool
}

// TagMark comes before a server's tag in a room's name. No name with it is ever granted.
const TagMark = "~"

// JoinFleet makes the host one of many. The tag ends the names of its rooms that the fleet
// has not granted, which open rooms are at first.
func (h *Host) JoinFleet(now time.Time, self netproto.Server, tag string) {
	h.fleet = &fleet{host: h, self: self, tag: TagMark + tag, held: map[*session]*hold{}}
	for _, r := range slices.Clone(h.directory.openRooms) {
		h.directory.rename(now, r, h.directory.freeName(r.kind))
	}
}

// SeeFleet takes news of the other servers.
func (h *Host) SeeFleet(now time.Time, view FleetView) {
	f := h.fleet
	old := f.view
	if f.view = view; !slices.Equal(old.Rooms, view.Rooms) {
		h.directory.relist(now)
	}
	gone := func(p Peer) bool {
		return !slices.ContainsFunc(view.Peers, func(q Peer) bool { return p.Server == q.Server })
	}
	if len(old.Peers) != len(view.Peers) || slices.ContainsFunc(old.Peers, gone) {
		for _, s := range h.sessions {
			f.introduce(now, s)
		}
	}
}

// Listings returns this host's rooms.
func (h *Host) Listings() []Listing {
	listings := make([]Listing, 0, len(h.directory.rooms))
	for _, r := range h.directory.rooms {
		l := Listing{Summary: r.summary, From: r.from, Awaited: r.awaited(), Departing: r.transit != nil && r.transit.departing}
		for _, s := range r.members {
			l.Seated = append(l.Seated, markOf(s.token))
		}
		if len(r.members) == 0 && r.kind != l.Name {
			l.Wish = r.kind
		}
		listings = append(listings, l)
	}
	return listings
}

// Occupancy returns how many players the host has, and its limit.
func (h *Host) Occupancy() (players, limit int) { return len(h.sessions), h.options.Limits.Players }

// Grant gives an open room a name that the fleet has claimed for it, if it is still empty.
func (h *Host) Grant(now time.Time, room, name string) {
	d := &h.directory
	if r := d.rooms[roomKey(room)]; r != nil && len(r.members) == 0 && d.rooms[roomKey(name)] == nil {
		d.rename(now, r, name)
	}
}

// Yield gives up a room's name, which another server took while this one was cut off.
func (h *Host) Yield(now time.Time, room string) {
	d := &h.directory
	switch r := d.rooms[roomKey(room)]; {
	case r == nil:
	case r.awaited():
		r.abandon(now)
	default:
		d.rename(now, r, d.freeName(room))
		for _, s := range r.members {
			s.notify(now, "Another server has a room of this name, so this one is now "+r.lobby.Name()+".")
		}
	}
}

// Suffixed returns a room's name with an ending, cut to make space for it if need be.
func Suffixed(name, suffix string) string {
	return text.Fit(name, text.NameBytes-len(suffix), text.NameWidth-len(suffix)) + suffix
}

// introduce tells a client where to turn if this server is lost.
func (f *fleet) introduce(now time.Time, s *session) {
	if f != nil && s.roams() {
		s.main.send(now, &netproto.Siblings{Self: f.self, Servers: f.siblings()})
	}
}

// siblings returns the least loaded peers, from a random one on, so that a crowd spreads.
func (f *fleet) siblings() (servers []netproto.Server) {
	peers := f.view.Peers[:min(len(f.view.Peers), netproto.MaxServers)]
	first := f.host.random.Uint64() >> 1
	for i := range peers {
		server := peers[(first+uint64(i))%uint64(len(peers))].Server
		server.Handicap = time.Duration(i) * siblingGap
		servers = append(servers, server)
	}
	return servers
}

// siblingGap spares the servers a handshake each, and costs a client little if one is down.
const siblingGap = 100 * time.Millisecond

func (s *session) roams() bool { return s.features&netproto.Redirecting != 0 }

// sendOn answers a hello with a redirect if the client's seat is on another server, or if
// this one is leaving. It reports whether it did.
func (f *fleet) sendOn(now time.Time, c *conn, hello *netproto.Hello) bool {
	if f == nil || hello.Features&netproto.Redirecting == 0 {
		return false
	}
	lapsed := hello.Purpose == netproto.Restart && f.host.tokens[hello.Token] == nil
	switch holder := f.view.Seats[markOf(hello.Token)]; {
	case lapsed && holder != nil:
		c.send(now, &netproto.Redirect{Servers: []netproto.Server{*holder}, Moved: true})
	case (lapsed || hello.Purpose == netproto.NewSession) && f.leaving && len(f.view.Peers) > 0:
		c.send(now, &netproto.Redirect{Servers: f.siblings()})
	default:
		return false
	}
	c.close()
	return true
}

// redirect ends a session that is in no room, and sends its client elsewhere.
func (f *fleet) redirect(now time.Time, s *session, m *netproto.Redirect) {
	m.Handled = f.handled(s)
	delete(f.held, s)
	s.main.send(now, m)
	s.end(now, lobby.Refusal{Text: "sent to " + m.Servers[0].Address})
}

// merged returns the fleet's list, given this host's own rooms in order.
func (f *fleet) merged(rooms []lobby.Summary) []lobby.Summary {
	if f == nil {
		return rooms
	}
	for _, row := range f.view.Rooms {
		if f.host.directory.rooms[roomKey(row.Name)] == nil {
			rooms = append(rooms, row)
		}
	}
	slices.SortFunc(rooms, CompareRooms)
	return rooms
}

// CompareRooms orders the list: open rooms first, then the busiest.
func CompareRooms(a, b lobby.Summary) int {
	switch {
	case a.Open && b.Open:
		return cmp.Compare(a.Name, b.Name)
	case a.Open:
		return -1
	case b.Open:
		return 1
	}
	return cmp.Or(cmp.Compare(b.People, a.People), cmp.Compare(a.Name, b.Name))
}

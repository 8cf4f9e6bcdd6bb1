package host

import (
	"maps"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// fleet is a host's place among other servers. On a lone server it is the zero value.
type fleet struct {
	self    netproto.Server
	tag     string // begins with TagMark
	view    fleetview.View
	lookups []*Lookup
	leaving bool
}

func (f *fleet) joined() bool { return f.tag != "" }

// TagMark comes before a server's tag in a room's name. No name with it is ever granted.
const TagMark = "~"

// JoinFleet makes the server one of many. The tag ends the names of its rooms that the fleet
// has not granted, which open rooms are at first.
func (h *Host) JoinFleet(now time.Time, self netproto.Server, tag string) {
	h.fleet = fleet{self: self, tag: TagMark + tag}
	for _, r := range slices.Clone(h.directory.openRooms) {
		h.directory.rename(now, r, h.directory.freeName(r.kind))
	}
}

// SetKey takes the fingerprint of a renewed certificate.
func (h *Host) SetKey(now time.Time, fingerprint [32]byte) {
	if h.fleet.joined() && h.fleet.self.Fingerprint != fingerprint {
		h.fleet.self.Fingerprint = fingerprint
		for _, s := range h.sessions {
			s.sendFallbacks(now)
		}
	}
}

// SetFleetView takes the latest view of the other servers.
func (h *Host) SetFleetView(now time.Time, view fleetview.View) {
	old := h.fleet.view
	h.fleet.view = view
	if !slices.Equal(old.Rooms, view.Rooms) {
		h.directory.schedulePublish(now)
	}
	if !old.SamePeers(view) {
		for _, s := range h.sessions {
			s.sendFallbacks(now)
		}
	}
}

// A Listing is one of this server's rooms, for the fleet's list.
type Listing struct {
	lobby.Summary
	Seated []fleetview.TokenDigest
	// WantedName, if set, is the plain name that an empty open room should have.
	WantedName string
	// From is the server that the room came from, if any. Unconfirmed is set until a player
	// has followed it, since until then it may be a copy of a room that stayed there.
	From        string
	Unconfirmed bool
	// Departing is set while the room is being offered to another server.
	Departing bool
}

// Listings returns this server's rooms.
func (h *Host) Listings() []Listing {
	listings := make([]Listing, 0, len(h.directory.rooms))
	for _, r := range h.directory.rooms {
		l := Listing{Summary: r.Summary, From: r.from, Unconfirmed: r.unconfirmed(), Departing: r.departing}
		for _, m := range r.Members {
			l.Seated = append(l.Seated, fleetview.Digest(sessionOf(m).token))
		}
		if len(r.Members) == 0 && r.kind != l.Name {
			l.WantedName = r.kind
		}
		listings = append(listings, l)
	}
	return listings
}

// Occupancy returns how many players the server has, and its limit.
func (h *Host) Occupancy() (players, limit int) { return len(h.sessions), h.limiter.Players }

// GrantName gives an open room a name that the fleet has claimed for it, if it is still empty.
func (h *Host) GrantName(now time.Time, room, name string) {
	d := &h.directory
	if r := d.find(room); r != nil && len(r.Members) == 0 && d.find(name) == nil {
		d.rename(now, r, name)
	}
}

// YieldName gives up a room's name, which another server took while this one was cut off.
func (h *Host) YieldName(now time.Time, room string) {
	d := &h.directory
	switch r := d.find(room); {
	case r == nil:
	case r.unconfirmed():
		r.discard(now)
	default:
		d.rename(now, r, d.freeName(room))
		for _, m := range r.Members {
			m.Send(now, &netproto.Notice{Text: "Another server has a room of this name, so this one is now " + r.Lobby.Name() + "."})
		}
	}
}

// Evacuate sends everyone who is not in a room to the other servers, and from now on all
// who come. It returns the rooms to transfer: those with a player who can follow.
func (h *Host) Evacuate(now time.Time) (rooms []string) {
	h.fleet.leaving = true
	if len(h.fleet.view.Peers) == 0 {
		return nil
	}
	for _, s := range h.sessionsByAge() {
		if s.room == nil && s.canRedirect() && s.main != nil {
			s.redirect(now, &netproto.Redirect{Servers: h.fallbacks()})
		}
	}
	for _, r := range slices.Collect(maps.Values(h.directory.rooms)) {
		if len(r.Members) == 0 {
			h.directory.remove(now, r)
		} else if slices.ContainsFunc(r.sessions(), (*session).canRedirect) {
			rooms = append(rooms, r.Lobby.Name())
		}
	}
	slices.Sort(rooms)
	return rooms
}

func (h *Host) fallbacks() []netproto.Server { return h.fleet.view.Fallbacks(h.random.Uint64()) }

// sendFallbacks tells a client which servers to dial if this one is lost.
func (s *session) sendFallbacks(now time.Time) {
	if h := s.host; h.fleet.joined() && s.canRedirect() {
		s.Send(now, &netproto.Siblings{Self: h.fleet.self, Servers: h.fallbacks()})
	}
}

// redirectFor returns the answer to a hello whose seat is on another server, or that comes
// while this one is leaving, or that resumes a session of this server's last run. Otherwise it
// returns nil.
func (h *Host) redirectFor(hello *netproto.Hello) *netproto.Redirect {
	if hello.Features&netproto.Redirecting == 0 {
		return nil
	}
	// A restored session has a new key, which a client takes only after a redirect.
	if s := h.tokens[hello.Token]; s != nil && s.heard.IsZero() && hello.Purpose != netproto.Restart && hello.Purpose != netproto.NewSession {
		return &netproto.Redirect{Servers: []netproto.Server{h.fleet.self}, Moved: true}
	}
	unknownToken := hello.Purpose == netproto.Restart && h.tokens[hello.Token] == nil
	switch holder := h.fleet.view.Seats[fleetview.Digest(hello.Token)]; {
	case unknownToken && holder != nil:
		return &netproto.Redirect{Servers: []netproto.Server{*holder}, Moved: true}
	case (unknownToken || hello.Purpose == netproto.NewSession) && h.fleet.leaving && len(h.fleet.view.Peers) > 0:
		return &netproto.Redirect{Servers: h.fallbacks()}
	}
	return nil
}

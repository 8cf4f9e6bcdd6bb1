package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// followWithin is how long a room that has moved waits for its slowest player.
	followWithin = 3 * time.Second
	// arrivalLeadIn is on top of the slowest round trip. The board has not changed, so
	// nobody needs long to find their snake.
	arrivalLeadIn = 100 * time.Millisecond
)

// A transit keeps a room standing still while it changes servers.
//
// Players follow only the old server's word, so only one copy of a room is ever played.
// If the old server never hears that the new one has the room, it plays on, and the copy
// lapses with its seats.
type transit struct {
	departing bool
	// The rest is for a room that is arriving.
	since    time.Time
	expected []*session
	slowest  time.Duration
	followed bool
}

// Evacuate sends everyone who is not in a room to the other servers, and from now on all
// who come. It returns the rooms to move: those with a player who can follow.
func (h *Host) Evacuate(now time.Time) (rooms []string) {
	f := h.fleet
	if f.leaving = true; len(f.view.Peers) == 0 {
		return nil
	}
	for _, s := range h.everyone() {
		if s.room == nil && s.roams() && s.main != nil {
			f.redirect(now, s, &netproto.Redirect{Servers: f.siblings()})
		}
	}
	for _, r := range slices.Collect(maps.Values(h.directory.rooms)) {
		if len(r.members) == 0 {
			h.directory.remove(now, r)
		} else if slices.ContainsFunc(r.members, (*session).roams) {
			rooms = append(rooms, r.lobby.Name())
		}
	}
	slices.Sort(rooms)
	return rooms
}

// Depart stops a room and returns it packed for [Host.Arrive], or nil if it cannot go
// now. [Host.Departed] must follow.
func (h *Host) Depart(now time.Time, name string) (parcel []byte, players int) {
	r := h.directory.rooms[roomKey(name)]
	if r == nil || r.transit != nil {
		return nil, 0
	}
	r.tell(now)
	if r.transit = (&transit{departing: true}); r.match != nil {
		r.match.sealer = nil
	}
	for _, s := range r.members {
		h.fleet.held[s] = &hold{handled: s.handled}
	}
	return r.pack(now), len(r.members)
}

// Departed sends a room's players after it. With no server, the room goes on here.
func (h *Host) Departed(now time.Time, name string, to *netproto.Server) {
	f, r := h.fleet, h.directory.rooms[roomKey(name)]
	if r == nil {
		return
	}
	members := slices.Clone(r.members)
	if to == nil {
		r.act(now, func(r *room) { r.transit = nil })
		for _, s := range members {
			f.release(now, s)
		}
		return
	}
	r.log("room moved", to.Address)
	r.dissolve(now)
	for _, s := range members {
		if s.roams() {
			f.redirect(now, s, &netproto.Redirect{Servers: []netproto.Server{*to}, Moved: true})
		} else {
			delete(f.held, s)
			s.end(now, refuse(lobby.ShuttingDown, "this server is shutting down, and the room %s has moved to %s, where this client cannot follow it", name, to.Address))
		}
	}
}

// dissolve closes a room with nobody leaving it, so that nobody loses or wins by that.
func (r *room) dissolve(now time.Time) {
	for _, s := range r.members {
		s.room = nil
	}
	r.members, r.match = nil, nil
	r.host.directory.remove(now, r)
}

// abandon drops a copy of a room that its players never followed.
func (r *room) abandon(now time.Time) {
	members := r.members
	r.dissolve(now)
	for _, s := range members {
		s.end(now, lobby.Refusal{Text: "never arrived"})
	}
}

// Arrive takes a room that another server has packed, or says why not.
func (h *Host) Arrive(now time.Time, from string, data []byte) error {
	p, err := openParcel(now, data, h.options.Maps)
	if err != nil {
		return err
	}
	d, name := &h.directory, p.lobby.Name()
	if r := d.rooms[roomKey(name)]; r != nil && r.awaited() {
		r.abandon(now)
	}
	switch limits := h.options.Limits; {
	case h.fleet.leaving || h.winding != nil:
		return errors.New("it is shutting down too")
	case d.rooms[roomKey(name)] != nil:
		return fmt.Errorf("it has a room called %s already", name)
	case len(d.rooms) >= limits.Rooms || len(h.sessions)+len(p.Players) > limits.Players:
		return errors.New("it is full")
	case slices.ContainsFunc(p.Players, func(player packedPlayer) bool { return h.tokens[netproto.Token(player.Token)] != nil }):
		return errors.New("it has one of those seats already")
	}
	r := d.add(now, p.lobby)
	r.from, r.transit = from, &transit{since: now}
	if h.options.recipe(p.Kind) != nil {
		// Once it is empty it takes this server's settings for its kind.
		r.kind, r.stale, d.openRooms = p.Kind, true, append(d.openRooms, r)
	}
	r.act(now, func(r *room) { r.unpack(now, p) })
	return nil
}

// awaited reports whether the room has been brought here and nobody has followed it yet.
func (r *room) awaited() bool { return r.transit != nil && !r.transit.departing && !r.transit.followed }

// waits reports whether a room in transit is still to stand still. If not, it sets it going.
func (r *room) waits(now time.Time) bool {
	t := r.transit
	if t.departing {
		return true
	}
	if len(r.members) == 0 {
		r.transit, r.match = nil, nil
		return false
	}
	if !t.followed && slices.ContainsFunc(r.members, func(s *session) bool { return s.main != nil }) {
		t.followed = true
		r.host.directory.changed(now)
	}
	t.expected = slices.DeleteFunc(t.expected, func(s *session) bool { return s.room != r || s.main != nil })
	if !t.followed {
		return true
	}
	if due := t.since.Add(followWithin); len(t.expected) > 0 && now.Before(due) {
		r.host.agenda.set(&r.alarm, due)
		return true
	}
	for _, s := range t.expected {
		r.lobby.SetAway(now, s.member, true)
	}
	if r.transit = nil; r.match != nil && !r.lobby.Paused() {
		r.match.startTimeline(now, t.slowest+arrivalLeadIn)
		r.match.think(now)
	}
	r.log("room arrived", fmt.Sprintf("waited %d ms for its players, of whom %d did not come", now.Sub(t.since).Milliseconds(), len(t.expected)))
	return false
}

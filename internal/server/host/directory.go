package host

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// listEvery is the least time between two lists, however busy the server.
const listEvery = 500 * time.Millisecond

// The directory knows the rooms, and who is looking at the list of them.
type directory struct {
	host      *Host
	rooms     map[string]*room // by roomKey
	openRooms []*room
	followers []*session
	list      []byte // framed; nil when a room has changed since
	listed    time.Time
	alarm     alarm
}

func roomKey(name string) string { return strings.ToLower(name) }

func (d *directory) open(h *Host, now time.Time) {
	d.host, d.rooms, d.alarm.ring = h, map[string]*room{}, d.publish
	d.tendOpenRooms(now)
}

// Rooms returns this host's rooms, in the order that players see them.
func (h *Host) Rooms() []lobby.Summary {
	rooms := make([]lobby.Summary, 0, len(h.directory.rooms))
	for _, r := range h.directory.rooms {
		rooms = append(rooms, r.summary)
	}
	slices.SortFunc(rooms, CompareRooms)
	return rooms
}

func (d *directory) follow(now time.Time, s *session, follow bool) {
	d.followers = slices.DeleteFunc(d.followers, func(other *session) bool { return other == s })
	if follow {
		d.followers = append(d.followers, s)
		d.remind(now, s)
	}
}

// remind sends the list to a session that follows it.
func (d *directory) remind(now time.Time, s *session) {
	if slices.Contains(d.followers, s) {
		s.main.write(now, d.framedList())
	}
}

func (d *directory) framedList() []byte {
	if d.list == nil {
		d.list = netproto.Append(nil, &netproto.Rooms{Rooms: d.host.fleet.merged(d.host.Rooms())})
	}
	return d.list
}

func (d *directory) publish(now time.Time) {
	d.listed = now
	for _, s := range d.followers {
		s.main.write(now, d.framedList())
	}
}

// changed follows a change to one of this host's rows of the list.
func (d *directory) changed(now time.Time) {
	d.host.effects.FleetNews = d.host.fleet != nil
	d.relist(now)
}

func (d *directory) relist(now time.Time) {
	if d.list = nil; len(d.followers) > 0 {
		d.host.agenda.set(&d.alarm, slices.MaxFunc([]time.Time{now, d.listed.Add(listEvery)}, time.Time.Compare))
	}
}

func (d *directory) create(now time.Time, s *session, m *netproto.Create) error {
	o := &d.host.options
	switch exists := d.rooms[roomKey(m.Room)] != nil; {
	case exists && m.OrJoin:
		return d.join(now, s, &netproto.Join{Room: m.Room, Password: m.Password, Party: m.Party})
	case exists:
		return refuse(lobby.NameTaken, "there is a room called %s already; join it, or choose another name", m.Room)
	case len(d.rooms) >= o.Limits.Rooms:
		return refuse(lobby.ServerFull, "the server has its limit of %d rooms; join one of them", o.Limits.Rooms)
	}
	l, err := lobby.NewRoom(lobby.Options{Name: m.Room, Password: m.Password, Settings: m.Settings, Maps: o.Maps})
	if err != nil {
		return err
	}
	return d.enter(now, s, d.add(now, l), m.Password, m.Party)
}

func (d *directory) join(now time.Time, s *session, m *netproto.Join) error {
	r := d.rooms[roomKey(m.Room)]
	if m.Room == "" {
		if r = d.quickPlay(m.Party); r == nil {
			return refuse(lobby.NoSuchRoom, "no open room has space; choose a room from the list, or make one")
		}
	}
	if r == nil {
		return refuse(lobby.NoSuchRoom, "there is no room called %s", m.Room)
	}
	return d.enter(now, s, r, m.Password, m.Party)
}

func (d *directory) enter(now time.Time, s *session, r *room, password string, party lobby.Party) (err error) {
	r.act(now, func(r *room) { err = r.admit(now, s, password, party) })
	if err == nil {
		d.follow(now, s, false)
	}
	return err
}

// quickPlay picks the open room with the most people that has space for a party.
func (d *directory) quickPlay(party lobby.Party) (best *room) {
	for _, r := range d.openRooms {
		if fits(r.summary, party) && !r.awaited() && len(r.members) < lobby.MaxMembers && (best == nil || r.summary.People > best.summary.People) {
			best = r
		}
	}
	return best
}

func (d *directory) add(now time.Time, l *lobby.Room) *room {
	r := &room{host: d.host, lobby: l, summary: l.Summary()}
	r.alarm.ring = func(now time.Time) { r.act(now, func(*room) {}) }
	d.rooms[roomKey(l.Name())] = r
	d.changed(now)
	return r
}

func (d *directory) remove(now time.Time, r *room) {
	r.closed = true
	d.host.agenda.cancel(&r.alarm)
	delete(d.rooms, roomKey(r.lobby.Name()))
	d.openRooms = slices.DeleteFunc(d.openRooms, func(other *room) bool { return other == r })
	d.changed(now)
}

// tendOpenRooms keeps, of each kind of open room, the first one and one with a free seat.
// Other empty ones close.
func (d *directory) tendOpenRooms(now time.Time) {
	if f := d.host.fleet; f != nil && f.leaving {
		return
	}
	for _, kind := range d.host.options.OpenRooms {
		space := false
		for _, r := range slices.Clone(d.openRooms) {
			switch {
			case r.kind != kind.Name:
			case space && len(r.members) == 0:
				d.remove(now, r)
			case r.summary.People < r.summary.Seats:
				space = true
			}
		}
		if !space && len(d.rooms) < d.host.options.Limits.Rooms {
			d.addOpenRoom(now, kind)
		}
	}
}

// freeName numbers a name until no room has it. In a fleet it adds this server's tag.
func (d *directory) freeName(wish string) string {
	var tag string
	if f := d.host.fleet; f != nil {
		tag = f.tag
	}
	name := Suffixed(wish, tag)
	for n := 2; d.rooms[roomKey(name)] != nil; n++ {
		name = Suffixed(wish, fmt.Sprintf("-%d%s", n, tag))
	}
	return name
}

func (d *directory) rename(now time.Time, r *room, name string) {
	delete(d.rooms, roomKey(r.lobby.Name()))
	d.rooms[roomKey(name)] = r
	r.summary.Name = name
	d.changed(now)
	r.act(now, func(r *room) {
		// To a client it is another room, whose match starts from a snapshot.
		if r.lobby.Rename(name); r.match != nil {
			r.match.sealer = nil
		}
	})
}

func (d *directory) addOpenRoom(now time.Time, kind OpenRoom) {
	name := d.freeName(kind.Name)
	// The options were checked when they were taken, so this cannot fail.
	if l, err := lobby.NewRoom(d.host.options.openRoom(kind, name)); err == nil {
		r := d.add(now, l)
		r.kind = kind.Name
		d.openRooms = append(d.openRooms, r)
	}
}

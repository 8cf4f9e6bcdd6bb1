package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/rating"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/internal/server/host/timers"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// listEvery is the least time between two lists, however busy the server.
const listEvery = 500 * time.Millisecond

// The directory holds the rooms, and sends the list of them to those who follow it.
type directory struct {
	host      *Host
	rooms     map[string]*hostedRoom // by roomlist.Key
	openRooms []*hostedRoom
	followers []*session
	list      []byte // framed; nil when a room has changed since
	published time.Time
	timer     timers.Timer
}

// find returns nil if there is no such room.
func (d *directory) find(name string) *hostedRoom { return d.rooms[roomlist.Key(name)] }

func (d *directory) add(now time.Time, l *lobby.Room, kind string) *hostedRoom {
	r := &hostedRoom{host: d.host, kind: kind}
	r.Room = room.New(l, kind != "", &d.host.matches, r)
	r.scorer = rating.Scorer{Room: r.Room, Identify: r.identify, Report: r.reportResult}
	r.timer.Fire = func(now time.Time) { r.do(now, func() {}) }
	d.rooms[roomlist.Key(l.Name())] = r
	if kind != "" {
		d.openRooms = append(d.openRooms, r)
	}
	d.changed(now)
	return r
}

func (d *directory) remove(now time.Time, r *hostedRoom) {
	if r.maker != nil {
		r.maker.Rooms--
	}
	r.endMatchLog(now, room.Outcome{})
	r.closed, r.maker = true, nil
	d.host.timers.Stop(&r.timer)
	delete(d.rooms, roomlist.Key(r.Lobby.Name()))
	d.openRooms = slices.DeleteFunc(d.openRooms, func(other *hostedRoom) bool { return other == r })
	d.changed(now)
}

func (d *directory) rename(now time.Time, r *hostedRoom, name string) {
	delete(d.rooms, roomlist.Key(r.Lobby.Name()))
	d.rooms[roomlist.Key(name)] = r
	d.changed(now)
	r.do(now, func() { r.Rename(name) })
}

// freeName numbers a name until no room has it. In a fleet it adds this server's tag.
func (d *directory) freeName(base string) string {
	tag := d.host.fleet.tag
	name := roomlist.WithSuffix(base, tag)
	for n := 2; d.find(name) != nil; n++ {
		name = roomlist.WithSuffix(base, fmt.Sprintf("-%d%s", n, tag))
	}
	return name
}

func (d *directory) create(now time.Time, s *session, m *netproto.Create) error {
	h := d.host
	if d.find(m.Room) != nil {
		if m.OrJoin {
			return d.join(now, s, &netproto.Join{Room: m.Room, Password: m.Password, Party: m.Party})
		}
		return refuse(lobby.NameTaken, "there is a room called %s already; join it, or choose another name", m.Room)
	}
	if err := cmp.Or(h.limiter.AllowRoom(s.quota.Address), h.allowBots(s.quota.Address, m.Settings.Fill)); err != nil {
		return err
	}
	if len(d.rooms) >= h.limiter.Rooms {
		return refuse(lobby.ServerFull, "the server has its limit of %d rooms; join one of them", h.limiter.Rooms)
	}
	l, err := lobby.NewRoom(lobby.Options{Name: m.Room, Password: m.Password, Settings: m.Settings, Maps: h.options.Maps})
	if err == nil {
		r := d.add(now, l, "")
		r.do(now, func() { err = r.admit(now, s, m.Password, m.Party) })
	}
	return err
}

func (d *directory) join(now time.Time, s *session, m *netproto.Join) (err error) {
	r := d.find(m.Room)
	if m.Room == "" {
		r = d.quickPlay(s, m.Party)
	}
	switch {
	case r == nil && m.Room == "":
		return refuse(lobby.NoSuchRoom, "no open room has space; choose a room from the list, or make one")
	case r == nil:
		return refuse(lobby.NoSuchRoom, "there is no room called %s", m.Room)
	}
	r.do(now, func() { err = r.admit(now, s, m.Password, m.Party) })
	return err
}

// Rooms returns this server's rooms, in the order that players see them.
func (h *Host) Rooms() []lobby.Summary { return h.directory.listWith(nil) }

// listWith returns the list of this server's rooms and those of other servers.
func (d *directory) listWith(elsewhere []lobby.Summary) []lobby.Summary {
	rows := make([]lobby.Summary, 0, len(d.rooms)+len(elsewhere))
	for _, r := range d.rooms {
		rows = append(rows, r.Summary)
	}
	for _, row := range elsewhere {
		if d.find(row.Name) == nil {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, roomlist.Compare)
	return rows
}

func (d *directory) follow(now time.Time, s *session, follow bool) {
	d.followers = slices.DeleteFunc(d.followers, func(other *session) bool { return other == s })
	if follow {
		d.followers = append(d.followers, s)
		d.sendList(now, s)
	}
}

// resend sends the list to a session if it is a follower.
func (d *directory) resend(now time.Time, s *session) {
	if slices.Contains(d.followers, s) {
		d.sendList(now, s)
	}
}

func (d *directory) sendList(now time.Time, s *session) {
	if d.list == nil {
		d.list = netproto.Append(nil, &netproto.Rooms{Rooms: d.listWith(d.host.fleet.view.Rooms)})
	}
	s.main.write(now, d.list)
}

func (d *directory) publish(now time.Time) {
	d.published = now
	for _, s := range d.followers {
		d.sendList(now, s)
	}
}

// changed is called after a change to one of this server's rows of the list.
func (d *directory) changed(now time.Time) {
	d.host.effects.FleetChanged = d.host.fleet.joined()
	d.schedulePublish(now)
}

func (d *directory) schedulePublish(now time.Time) {
	d.list = nil
	if len(d.followers) > 0 {
		d.host.timers.Set(&d.timer, slices.MaxFunc([]time.Time{now, d.published.Add(listEvery)}, time.Time.Compare))
	}
}

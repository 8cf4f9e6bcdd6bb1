package host

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/lobby"
)

// Reconfigure takes new options, unless they are wrong. It ends no match, and only the sessions
// of keys that are no longer allowed. An open room that has changed or gone stays as it was, but for
// its password, until it is empty.
func (h *Host) Reconfigure(now time.Time, o Options) error {
	o = o.withDefaults()
	if err := o.check(); err != nil {
		return err
	}
	old := h.options
	h.options, h.limiter.Limits = o, o.Limits.WithDefaults()
	h.recent.Keep = o.Remember
	h.matches.LAN, h.matches.Without = o.LAN, o.Without
	for _, r := range slices.Clone(h.directory.openRooms) {
		if !r.closed && !reflect.DeepEqual(old.template(r.kind), o.template(r.kind)) {
			r.do(now, func() { r.stale = true })
		}
	}
	h.applyAccess(now, &old)
	h.directory.balanceOpenRooms(now)
	return nil
}

// A template is all that a kind of open room is made from.
type template struct {
	OpenRoom
	maps []*game.Map // those that it plays on
}

// template returns nil for a kind that the options lack.
func (o Options) template(kind string) *template {
	i := slices.IndexFunc(o.OpenRooms, func(open OpenRoom) bool { return open.Name == kind })
	if i < 0 {
		return nil
	}
	t := &template{OpenRoom: o.OpenRooms[i]}
	for _, s := range append([]lobby.Settings{t.Settings}, t.Rotation...) {
		if j := slices.IndexFunc(o.Maps, func(m *game.Map) bool { return strings.EqualFold(m.Name(), s.Map) }); j >= 0 {
			t.maps = append(t.maps, o.Maps[j])
		}
	}
	return t
}

// renew gives an empty open room the options now in force, or closes it.
func (r *hostedRoom) renew(now time.Time) {
	r.stale = false
	if t := r.host.options.template(r.kind); t != nil {
		if l, err := r.host.options.newLobby(t.OpenRoom, r.Lobby.Name()); err == nil {
			r.Reset(now, l)
			return
		}
	}
	r.host.directory.remove(now, r)
	r.host.directory.balanceOpenRooms(now)
}

// balanceOpenRooms keeps, of each kind of open room, the first one and one with a free seat.
// Other empty ones close.
func (d *directory) balanceOpenRooms(now time.Time) {
	if d.host.fleet.leaving {
		return
	}
	for _, kind := range d.host.options.OpenRooms {
		space := false
		for _, r := range slices.Clone(d.openRooms) {
			switch {
			case r.kind != kind.Name:
			case space && len(r.Members) == 0:
				d.remove(now, r)
			case r.Summary.People < r.Summary.Seats && len(r.Members) < lobby.MaxMembers:
				space = true
			}
		}
		if !space && len(d.rooms) < d.host.limiter.Rooms {
			// The options were checked when they were taken, so this cannot fail.
			if l, err := d.host.options.newLobby(kind, d.freeName(kind.Name)); err == nil {
				d.add(now, l, kind.Name)
			}
		}
	}
}

// quickPlay picks the open room with the most people that has space for a party, and
// that its client can play.
func (d *directory) quickPlay(s *session, party lobby.Party) (best *hostedRoom) {
	if d.host.options.PlayerHosted {
		return d.host.hostsRoom()
	}
	for _, r := range d.openRooms {
		hasSpace := roomlist.Fits(r.Summary, party) && len(r.Members) < lobby.MaxMembers
		if hasSpace && len(s.lacks(r.Lobby.Playlist()...)) == 0 && !r.unconfirmed() && (best == nil || r.Summary.People > best.Summary.People) {
			best = r
		}
	}
	return best
}

// firstOfKind returns nil if there is no open room of that kind.
func (d *directory) firstOfKind(kind string) *hostedRoom {
	if i := slices.IndexFunc(d.openRooms, func(r *hostedRoom) bool { return roomlist.Key(r.kind) == roomlist.Key(kind) }); i >= 0 {
		return d.openRooms[i]
	}
	return nil
}

package host

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// Reconfigure takes new options, unless they are wrong. It ends no match and no session:
// an open room that has changed or gone stays as it was until it is empty.
func (h *Host) Reconfigure(now time.Time, o Options) error {
	o = o.withDefaults()
	if err := o.check(); err != nil {
		return err
	}
	old := h.options
	h.options = o
	for _, r := range slices.Clone(h.directory.openRooms) {
		if !r.closed && !reflect.DeepEqual(old.recipe(r.kind), o.recipe(r.kind)) {
			r.act(now, func(r *room) { r.stale = true })
		}
	}
	h.directory.tendOpenRooms(now)
	return nil
}

// A recipe is all that a kind of open room is made from.
type recipe struct {
	OpenRoom
	maps []*game.Map
}

// recipe returns nil for a kind that the options lack.
func (o Options) recipe(kind string) *recipe {
	i := slices.IndexFunc(o.OpenRooms, func(open OpenRoom) bool { return open.Name == kind })
	if i < 0 {
		return nil
	}
	r := &recipe{OpenRoom: o.OpenRooms[i]}
	for _, s := range append([]lobby.Settings{r.Settings}, r.Rotation...) {
		if j := slices.IndexFunc(o.Maps, func(m *game.Map) bool { return strings.EqualFold(m.Name(), s.Map) }); j >= 0 {
			r.maps = append(r.maps, o.Maps[j])
		}
	}
	return r
}

// renew gives an empty open room the options now in force, or closes it.
func (r *room) renew(now time.Time) {
	r.stale = false
	o := &r.host.options
	if recipe := o.recipe(r.kind); recipe != nil {
		if l, err := lobby.NewRoom(o.openRoom(recipe.OpenRoom, r.lobby.Name())); err == nil {
			r.lobby, r.told = l, l.Revision()
			r.list(now)
			return
		}
	}
	r.host.directory.remove(now, r)
	r.host.directory.tendOpenRooms(now)
}

package room

import (
	"reflect"
	"slices"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// updateEvery is the least time between two lobby updates, so that a burst of commands costs one.
	updateEvery = 50 * time.Millisecond
	// An update lists every member and seat, at about 25 bytes each. One that only tells of other
	// people waits this long for each entry, which bounds what their comings and goings cost a
	// member: 5 kB a second between matches, and 170 bytes in a match, whose frames name the players.
	entryWait, entryWaitInMatch = 5 * time.Millisecond, 150 * time.Millisecond
)

// A sentLobby is the last lobby update.
type sentLobby struct {
	revision uint64
	info     lobby.Info
	at       time.Time
	// partial is set if it went only to those whom it concerned. toAllAt is when one last went to all.
	partial bool
	toAllAt time.Time
}

// updateLobby sends an update if one is due, and returns when the next will be.
func (r *Room) updateLobby(now time.Time) (wake time.Time) {
	if due := r.sent.at.Add(updateEvery); r.sent.revision != r.Lobby.Revision() && now.Before(due) && len(r.Members) > 0 {
		return due
	}
	r.SendLobby(now)
	if r.sent.partial {
		return r.nextToAll()
	}
	return time.Time{}
}

// SendLobby brings the summary up to date, and each member in all that concerns it or the whole
// room. News of other people may follow later.
func (r *Room) SendLobby(now time.Time) {
	due := !now.Before(r.nextToAll()) || len(r.Members) == 0
	if r.sent.revision == r.Lobby.Revision() && (!r.sent.partial || !due) {
		return
	}
	last, info := r.sent, r.info(now)
	r.sent = sentLobby{revision: r.Lobby.Revision(), info: info, at: now, toAllAt: now}
	if !due && sameButForPeople(last.info, info) {
		r.sent.partial, r.sent.toAllAt = true, last.toAllAt
	}
	for _, m := range r.Members {
		if !r.sent.partial || !sameFor(m.ID, last.info, info) {
			r.sendInfo(now, m, info)
		}
	}
	r.announceCup(now, last.info, info)
	r.updateSummary(now)
}

// info is the lobby's, but a match counts as paused until its countdown ends, so that clients keep their clocks still.
func (r *Room) info(now time.Time) lobby.Info {
	info := r.Lobby.Info(now)
	info.Paused = info.Paused || r.Lobby.Resuming()
	return info
}

func (r *Room) nextToAll() time.Time {
	wait := entryWait
	if r.Lobby.Phase() == lobby.Playing {
		wait = entryWaitInMatch
	}
	return r.sent.toAllAt.Add(wait * time.Duration(len(r.sent.info.Members)+len(r.sent.info.Occupants)+len(r.sent.info.Cup.Rows)))
}

func (r *Room) sendInfo(now time.Time, m *Member, info lobby.Info) {
	if !knowsCups(m) {
		info = withoutCups(info)
	}
	m.Send(now, &netproto.Room{Seats: r.Lobby.Seats(m.ID), You: m.ID, Map: m.SendMap(now, r.Lobby.Map()), Info: info})
}

func sameButForPeople(a, b lobby.Info) bool {
	if (a.StartsIn == 0) != (b.StartsIn == 0) {
		return false
	}
	a.Members, a.Occupants, a.Idlers, a.StartsIn = b.Members, b.Occupants, b.Idlers, b.StartsIn
	if a.Settings.FitMap { // the map follows the people
		a.Settings.Map, a.Cup.NextMap = b.Settings.Map, b.Cup.NextMap
	}
	return reflect.DeepEqual(a, b)
}

// sameFor reports whether a member's own entry and seats are the same in both.
func sameFor(id lobby.MemberID, a, b lobby.Info) bool {
	entry := func(info lobby.Info) []lobby.Member {
		return slices.DeleteFunc(slices.Clone(info.Members), func(m lobby.Member) bool { return m.ID != id })
	}
	seats := func(info lobby.Info) []lobby.Occupant {
		return slices.DeleteFunc(slices.Clone(info.Occupants), func(o lobby.Occupant) bool { return o.Member != id })
	}
	return slices.Equal(entry(a), entry(b)) && slices.Equal(seats(a), seats(b))
}

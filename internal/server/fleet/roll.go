package fleet

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// listed is as many rooms as one list on the wire holds.
const listed = 400

// A roll is this server's copy of the two buckets. It stands as it was while NATS is away.
type roll struct {
	self  serverID
	lapse time.Duration

	mu      sync.Mutex
	servers map[serverID]peer
	rooms   map[string]entry
	// kept has the names that are not to be freed yet, though no room here has them:
	// one is about to be made, or another server is about to take it over.
	kept map[string]time.Time
}

type peer struct {
	card
	id    serverID
	heard time.Time
}

type entry struct {
	revision uint64
	value    []byte
	seen     time.Time
	owner    serverID
	row      *lobby.Summary
	seats    []host.SeatMark
}

func newEntry(now time.Time, revision uint64, value []byte) entry {
	e := entry{revision: revision, value: value, seen: now}
	e.owner, e.row, e.seats = parseClaim(value)
	return e
}

func (r *roll) open(self serverID, lapse time.Duration) {
	r.self, r.lapse = self, lapse
	r.servers, r.rooms, r.kept = map[serverID]peer{}, map[string]entry{}, map[string]time.Time{}
}

// reload takes the rooms as NATS has them after an outage, and gives every server time to
// come back from it too.
func (r *roll) reload(now time.Time, rooms map[string]entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rooms = rooms
	for id, p := range r.servers {
		p.heard = now
		r.servers[id] = p
	}
}

// hear takes a card, which is empty for a server that has left. Others are missed only
// when this server's own card comes back, which shows that it would have heard theirs.
func (r *roll) hear(now time.Time, id serverID, value []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case id == r.self:
		maps.DeleteFunc(r.servers, func(_ serverID, p peer) bool { return now.Sub(p.heard) > r.lapse })
		maps.DeleteFunc(r.rooms, func(_ string, e entry) bool { return now.Sub(e.seen) > claimLife })
		maps.DeleteFunc(r.kept, func(_ string, until time.Time) bool { return now.After(until) })
	case len(value) == 0:
		delete(r.servers, id)
	default:
		r.servers[id] = peer{parseCard(value), id, now}
	}
}

// note takes an entry, unless a later one is known.
func (r *roll) note(key string, e entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e.revision > r.rooms[key].revision {
		r.rooms[key] = e
	}
}

// forget drops an entry that NATS no longer has.
func (r *roll) forget(key string, revision uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rooms[key].revision == revision {
		delete(r.rooms, key)
	}
}

func (r *roll) room(key string) entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.rooms[key]
}

func (r *roll) peer(id serverID) (peer, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p, alive := r.servers[id]
	return p, alive
}

func (r *roll) keep(key string, until time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept[key] = until
}

// surplus returns this server's entries that are not among its rooms, and apart from
// them how many such it is keeping.
func (r *roll) surplus(now time.Time, rooms map[string]bool) (free map[string]entry, kept int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	free = map[string]entry{}
	for key, e := range r.rooms {
		switch {
		case e.owner != r.self || rooms[key]:
		case now.Before(r.kept[key]):
			kept++
		default:
			free[key] = e
		}
	}
	return free, kept
}

// peers returns the servers that take players, the least loaded first.
func (r *roll) peers() []peer {
	r.mu.Lock()
	defer r.mu.Unlock()
	peers := slices.DeleteFunc(slices.Collect(maps.Values(r.servers)), func(p peer) bool { return !p.usable() || p.Leaving })
	slices.SortFunc(peers, func(a, b peer) int { return cmp.Or(cmp.Compare(a.load(), b.load()), cmp.Compare(a.id, b.id)) })
	return peers
}

// view returns what the host is to know. A server at this one's address is its own past.
func (r *roll) view(address string) host.FleetView {
	peers := r.peers()
	r.mu.Lock()
	rooms, holders, seats := slices.Collect(maps.Values(r.rooms)), map[serverID]*netproto.Server{}, 0
	for id, p := range r.servers {
		if p.usable() && p.Address != address {
			holders[id] = new(p.server())
		}
	}
	r.mu.Unlock()
	for _, e := range rooms {
		seats += len(e.seats)
	}
	view, open := host.FleetView{Seats: make(map[host.SeatMark]*netproto.Server, seats)}, map[serverID][]lobby.Summary{}
	for _, e := range rooms {
		holder := holders[e.owner]
		if holder == nil || e.row == nil {
			continue
		}
		if view.Rooms = append(view.Rooms, *e.row); e.row.Open {
			open[e.owner] = append(open[e.owner], *e.row)
		}
		for _, mark := range e.seats {
			view.Seats[mark] = holder
		}
	}
	slices.SortFunc(view.Rooms, host.CompareRooms)
	view.Rooms = slices.Clone(view.Rooms[:min(len(view.Rooms), listed)])
	for _, p := range peers {
		if holders[p.id] != nil {
			view.Peers = append(view.Peers, host.Peer{Server: p.server(), Load: p.load(), OpenRooms: open[p.id]})
		}
	}
	return view
}

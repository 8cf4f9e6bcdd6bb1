package fleet

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// maxListed is as many rooms as one list on the wire holds.
const maxListed = 400

// A registry is this server's copy of the two buckets. It keeps its contents while NATS is unreachable.
type registry struct {
	self serverID
	ttl  time.Duration

	mu      sync.Mutex
	servers map[serverID]peer
	rooms   map[string]roomEntry
	// reserved has the names that are not to be freed yet, though no room here has them:
	// one is about to be made, or another server is about to take it over.
	reserved map[string]time.Time
}

type peer struct {
	heartbeat
	id       serverID
	lastSeen time.Time
}

type roomEntry struct {
	revision uint64
	value    []byte
	seen     time.Time
	owner    serverID
	row      *lobby.Summary
	seats    []fleetview.TokenDigest
}

func newRoomEntry(now time.Time, revision uint64, value []byte) roomEntry {
	e := roomEntry{revision: revision, value: value, seen: now}
	e.owner, e.row, e.seats = parseClaim(value)
	return e
}

func newRegistry(self serverID, ttl time.Duration) *registry {
	return &registry{self: self, ttl: ttl, servers: map[serverID]peer{}, rooms: map[string]roomEntry{}, reserved: map[string]time.Time{}}
}

// reload takes the rooms as NATS has them after an outage, and gives every server time to
// come back from it too.
func (r *registry) reload(now time.Time, rooms map[string]roomEntry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rooms = rooms
	for id, p := range r.servers {
		p.lastSeen = now
		r.servers[id] = p
	}
}

// setHeartbeat takes a heartbeat, which is empty for a server that has left. Others expire only
// when this server's own heartbeat comes back, which shows that it would have seen theirs.
func (r *registry) setHeartbeat(now time.Time, id serverID, value []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case id == r.self:
		maps.DeleteFunc(r.servers, func(_ serverID, p peer) bool { return now.Sub(p.lastSeen) > r.ttl })
		maps.DeleteFunc(r.rooms, func(_ string, e roomEntry) bool { return now.Sub(e.seen) > claimTTL })
		maps.DeleteFunc(r.reserved, func(_ string, until time.Time) bool { return now.After(until) })
	case len(value) == 0:
		delete(r.servers, id)
	default:
		r.servers[id] = peer{parseHeartbeat(value), id, now}
	}
}

// setRoom takes an entry, unless a later one is known.
func (r *registry) setRoom(key string, e roomEntry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e.revision > r.rooms[key].revision {
		r.rooms[key] = e
	}
}

// dropRoom drops an entry that NATS no longer has.
func (r *registry) dropRoom(key string, revision uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rooms[key].revision == revision {
		delete(r.rooms, key)
	}
}

func (r *registry) room(key string) roomEntry {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.rooms[key]
}

func (r *registry) peer(id serverID) (peer, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p, alive := r.servers[id]
	return p, alive
}

func (r *registry) reserve(key string, until time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.reserved[key] = until
}

// unusedNames returns this server's entries that are not among its rooms, leaving out
// those that are reserved, and how many those are.
func (r *registry) unusedNames(now time.Time, rooms map[string]bool) (free map[string]roomEntry, reserved int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	free = map[string]roomEntry{}
	for key, e := range r.rooms {
		switch {
		case e.owner != r.self || rooms[key]:
		case now.Before(r.reserved[key]):
			reserved++
		default:
			free[key] = e
		}
	}
	return free, reserved
}

// peers returns the servers that take players, the least loaded first.
func (r *registry) peers() []peer {
	r.mu.Lock()
	defer r.mu.Unlock()
	peers := slices.DeleteFunc(slices.Collect(maps.Values(r.servers)), func(p peer) bool { return !p.usable() || p.Leaving })
	slices.SortFunc(peers, func(a, b peer) int { return cmp.Or(cmp.Compare(a.load(), b.load()), cmp.Compare(a.id, b.id)) })
	return peers
}

// view returns what the host is to know. A server at this one's address is an earlier run of it.
func (r *registry) view(address string) fleetview.View {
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
	view, open := fleetview.View{Seats: make(map[fleetview.TokenDigest]*netproto.Server, seats)}, map[serverID][]lobby.Summary{}
	for _, e := range rooms {
		holder := holders[e.owner]
		if holder == nil || e.row == nil {
			continue
		}
		view.Rooms = append(view.Rooms, *e.row)
		if e.row.Open {
			open[e.owner] = append(open[e.owner], *e.row)
		}
		for _, digest := range e.seats {
			view.Seats[digest] = holder
		}
	}
	slices.SortFunc(view.Rooms, roomlist.Compare)
	view.Rooms = slices.Clone(view.Rooms[:min(len(view.Rooms), maxListed)])
	for _, p := range peers {
		if holders[p.id] != nil {
			view.Peers = append(view.Peers, fleetview.Peer{Server: p.server(), Load: p.load(), OpenRooms: open[p.id]})
		}
	}
	return view
}

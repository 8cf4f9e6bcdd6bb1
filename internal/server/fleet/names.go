package fleet

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/snakewire/snakewire/internal/server/host"
)

const (
	// lookupTimeout is how long a player waits for NATS before the server does without it.
	lookupTimeout = 2 * time.Second
	// The lookups that go to NATS, a second and at once: those of names that are in no list.
	lookupRate, lookupBurst = 500, 2500
	// reserveFor is how long a name is held for a room that is about to be made, or has moved.
	reserveFor = 2 * time.Second
)

// serveLookups answers the host's lookups, of which each session has one at most.
func (m *Member) serveLookups(ctx context.Context) {
	for m.server.FleetChanged().Wait(ctx) {
		m.roomsChanged.Send()
		var lookups []*host.Lookup
		m.server.WithHost(func(_ time.Time, h *host.Host) { lookups = h.Lookups() })
		for _, lookup := range lookups {
			m.running.Go(func() {
				found := m.find(ctx, lookup.Room, lookup.Claim)
				m.server.WithHost(func(now time.Time, h *host.Host) { h.FinishLookup(now, lookup, found) })
			})
		}
	}
}

// find says which server has a name. Of several that claim a free one, NATS takes the
// write of only the first, since each names the revision that it saw.
func (m *Member) find(ctx context.Context, name string, claim bool) host.LookupResult {
	key, data := roomKey(name), m.data.Load()
	if p, alive := m.registry.peer(m.registry.room(key).owner); alive {
		return p.lookupResult()
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	for data != nil && m.lookups.Wait(ctx) == nil {
		e, err := m.read(ctx, data, key)
		if err != nil {
			break
		}
		p, alive, err := m.liveOwner(ctx, data, e)
		switch {
		case err != nil:
			return host.LookupResult{}
		case alive:
			return p.lookupResult()
		case !claim:
			return host.LookupResult{Free: true}
		}
		value := encodeClaim(m.id, nil)
		if e.owner == m.id {
			value = e.value // written all the same, so that a concurrent release of the name fails
		}
		m.registry.reserve(key, time.Now().Add(lookupTimeout+reserveFor))
		if won, err := m.write(ctx, data, key, e, value); err != nil {
			break
		} else if won {
			return host.LookupResult{Free: true}
		}
	}
	return host.LookupResult{}
}

func (p peer) lookupResult() host.LookupResult {
	if !p.usable() {
		return host.LookupResult{}
	}
	return host.LookupResult{Elsewhere: new(p.server())}
}

// liveOwner returns an entry's owner, if that is another server and alive. NATS is asked
// about an unknown server, whose heartbeat may be on its way.
func (m *Member) liveOwner(ctx context.Context, data *jetStreamData, e roomEntry) (p peer, alive bool, err error) {
	p, alive = m.registry.peer(e.owner)
	if alive || e.owner == "" || e.owner == m.id {
		return p, alive, nil
	}
	got, err := data.servers.Get(ctx, string(e.owner))
	if errors.Is(err, jetstream.ErrKeyNotFound) || errors.Is(err, jetstream.ErrInvalidKey) {
		return p, false, nil
	} else if err != nil {
		return p, false, err
	}
	p = peer{heartbeat: parseHeartbeat(got.Value()), id: e.owner}
	return p, p.Address != m.self.Address, nil
}

// read returns an entry as NATS has it now.
func (m *Member) read(ctx context.Context, data *jetStreamData, key string) (roomEntry, error) {
	known := m.registry.room(key)
	got, err := data.rooms.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		m.registry.dropRoom(key, known.revision)
		return roomEntry{}, nil
	} else if err != nil {
		return roomEntry{}, err
	}
	e := newRoomEntry(time.Now(), got.Revision(), got.Value())
	m.registry.setRoom(key, e)
	return e, nil
}

// write replaces an entry, and reports false if another write came first.
func (m *Member) write(ctx context.Context, data *jetStreamData, key string, old roomEntry, value []byte) (won bool, err error) {
	var revision uint64
	if old.revision == 0 {
		revision, err = data.rooms.Create(ctx, key, value)
	} else {
		revision, err = data.rooms.Update(ctx, key, value, old.revision)
	}
	if errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	m.registry.setRoom(key, newRoomEntry(time.Now(), revision, value))
	return true, nil
}

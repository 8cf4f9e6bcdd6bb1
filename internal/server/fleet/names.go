package fleet

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/snakewire/snakewire/internal/server/host"
)

const (
	// lookupWithin is how long a player waits for NATS before the server does without it.
	lookupWithin = 2 * time.Second
	// The lookups that go to NATS, a second and at once: those of names that are in no list.
	askRate, askBurst = 500, 2500
	// keptFor is how long a name is held for a room that is about to be made, or has moved.
	keptFor = 2 * time.Second
)

// serveHost answers the host's lookups, of which each session has one at most.
func (m *Member) serveHost(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.server.FleetChanged():
		}
		m.relist.Send()
		var lookups []*host.Lookup
		m.server.WithHost(func(_ time.Time, h *host.Host) { lookups = h.Lookups() })
		for _, lookup := range lookups {
			m.running.Go(func() {
				found := m.find(ctx, lookup.Room, lookup.Claim)
				m.server.WithHost(func(now time.Time, h *host.Host) { h.Found(now, lookup, found) })
			})
		}
	}
}

// find says which server has a name. Of several that claim a free one, NATS takes the
// write of only the first, since each names the revision that it saw.
func (m *Member) find(ctx context.Context, name string, claim bool) host.Finding {
	key, l := roomKey(name), m.link.Load()
	if p, alive := m.roll.peer(m.roll.room(key).owner); alive {
		return p.finding()
	}
	ctx, cancel := context.WithTimeout(ctx, lookupWithin)
	defer cancel()
	for l != nil && m.asks.Wait(ctx) == nil {
		e, err := m.read(ctx, l, key)
		if err != nil {
			break
		}
		if p, alive, err := m.holder(ctx, l, e); err != nil {
			break
		} else if alive {
			return p.finding()
		}
		if !claim {
			return host.Finding{Free: true}
		}
		value := encodeClaim(m.id, nil)
		if e.owner == m.id {
			value = e.value // written all the same, to defeat a freeing that is under way
		}
		m.roll.keep(key, time.Now().Add(lookupWithin+keptFor))
		if won, err := m.write(ctx, l, key, e, value); err != nil {
			break
		} else if won {
			return host.Finding{Free: true}
		}
	}
	return host.Finding{}
}

func (p peer) finding() host.Finding {
	if !p.usable() {
		return host.Finding{}
	}
	return host.Finding{Elsewhere: new(p.server())}
}

// holder returns an entry's owner, if that is another server and alive. NATS is asked
// about a stranger, whose card may be on its way.
func (m *Member) holder(ctx context.Context, l *link, e entry) (p peer, alive bool, err error) {
	if p, alive = m.roll.peer(e.owner); alive || e.owner == "" || e.owner == m.id {
		return p, alive, nil
	}
	got, err := l.servers.Get(ctx, string(e.owner))
	if errors.Is(err, jetstream.ErrKeyNotFound) || errors.Is(err, jetstream.ErrInvalidKey) {
		return p, false, nil
	} else if err != nil {
		return p, false, err
	}
	p = peer{card: parseCard(got.Value()), id: e.owner}
	return p, p.Address != m.self.Address, nil
}

// read returns an entry as NATS has it now.
func (m *Member) read(ctx context.Context, l *link, key string) (entry, error) {
	known := m.roll.room(key)
	got, err := l.rooms.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		m.roll.forget(key, known.revision)
		return entry{}, nil
	} else if err != nil {
		return entry{}, err
	}
	e := newEntry(time.Now(), got.Revision(), got.Value())
	m.roll.note(key, e)
	return e, nil
}

// write replaces an entry, and reports false if another write came first.
func (m *Member) write(ctx context.Context, l *link, key string, old entry, value []byte) (won bool, err error) {
	var revision uint64
	if old.revision == 0 {
		revision, err = l.rooms.Create(ctx, key, value)
	} else {
		revision, err = l.rooms.Update(ctx, key, value, old.revision)
	}
	if errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	m.roll.note(key, newEntry(time.Now(), revision, value))
	return true, nil
}

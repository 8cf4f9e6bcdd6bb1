package fleet

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

const (
	// claimTTL clears the bucket of dead servers' names. A live one writes its own again
	// well within it.
	claimTTL = 15 * time.Minute
	// syncInterval gathers a room's changes into one write.
	syncInterval = 200 * time.Millisecond
	// writesAtOnce keeps a far server's list fresh in spite of its round trip to NATS.
	writesAtOnce = 32
)

// keepRoomsSynced makes the bucket of rooms agree with this server's rooms, after each change.
// It compares the two whole, so that nothing needs remembering across an outage.
func (m *Member) keepRoomsSynced(ctx context.Context, data *jetStreamData, synced func()) error {
	err := m.syncRooms(ctx, data)
	if err == nil {
		synced()
	}
	for err == nil && wait.Sleep(ctx, syncInterval) && m.roomsChanged.Wait(ctx) {
		err = m.syncRooms(ctx, data)
	}
	return err
}

func (m *Member) listings() (listings []host.Listing, keys map[string]bool) {
	m.server.WithHost(func(_ time.Time, h *host.Host) { listings = h.Listings() })
	keys = make(map[string]bool, len(listings))
	for _, listing := range listings {
		keys[roomKey(listing.Name)] = true
	}
	return listings, keys
}

func (m *Member) syncRooms(ctx context.Context, data *jetStreamData) error {
	began := time.Now()
	listings, keys := m.listings()
	renamed := m.nameOpenRooms(ctx, listings, keys)
	if renamed {
		listings, keys = m.listings()
	}
	writes, ctx := errgroup.WithContext(ctx)
	writes.SetLimit(writesAtOnce)
	for _, listing := range listings {
		key, value := roomKey(listing.Name), encodeClaim(m.id, &listing)
		if e := m.registry.room(key); !listing.Departing && (!bytes.Equal(e.value, value) || began.Sub(e.seen) > claimTTL/2) {
			writes.Go(func() error { return m.syncRoom(ctx, data, &listing, e, value) })
		}
	}
	free, _ := m.registry.unusedNames(began, keys)
	for key, e := range free {
		writes.Go(func() error { return m.replace(ctx, data, key, e, nil) })
	}
	return writes.Wait()
}

func (m *Member) syncRoom(ctx context.Context, data *jetStreamData, listing *host.Listing, e roomEntry, value []byte) error {
	p, taken, err := m.liveOwner(ctx, data, e)
	switch inherited := listing.From != "" && (p.id == serverID(listing.From) || p.Leaving); {
	case err != nil:
		return err
	case taken && !inherited:
		m.server.WithHost(func(now time.Time, h *host.Host) { h.YieldName(now, listing.Name) })
	case !taken || !listing.Unconfirmed:
		m.registry.reserve(roomKey(listing.Name), time.Time{}) // the room itself holds the name now
		return m.replace(ctx, data, roomKey(listing.Name), e, value)
	}
	return nil
}

// replace writes an entry. If another write came first, it reads that one and asks
// for another sync.
func (m *Member) replace(ctx context.Context, data *jetStreamData, key string, old roomEntry, value []byte) error {
	won, err := m.write(ctx, data, key, old, value)
	if err == nil && !won {
		_, err = m.read(ctx, data, key)
		m.roomsChanged.Send()
	}
	return err
}

// nameOpenRooms gets each empty open room its plain name, or if it has no name from the
// fleet yet then the first free number. It reports whether it renamed any.
func (m *Member) nameOpenRooms(ctx context.Context, listings []host.Listing, keys map[string]bool) (renamed bool) {
	for _, listing := range listings {
		for n := 1; listing.WantedName != "" && (n == 1 || strings.Contains(listing.Name, host.TagMark)); n++ {
			name := listing.WantedName
			if n > 1 {
				name = roomlist.WithSuffix(name, fmt.Sprintf("-%d", n))
			}
			if keys[roomKey(name)] {
				continue
			}
			found := m.find(ctx, name, true)
			if found.Free {
				m.server.WithHost(func(now time.Time, h *host.Host) { h.GrantName(now, listing.Name, name) })
				keys[roomKey(name)], renamed = true, true
			}
			if found.Elsewhere == nil {
				break
			}
		}
	}
	return renamed
}

package fleet

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// A server counts as dead when it has sent no heartbeat for a TTL. One that starts just before
	// a dead server's heartbeat expires in NATS lists it for two TTLs and one interval, 13.5 s.
	defaultTTL       = 6 * time.Second
	heartbeatsPerTTL = 4
	// natsTimeout is how long NATS may be silent before it counts as unreachable.
	natsTimeout = 6 * time.Second
	// viewShare keeps the making of views to a twentieth of a core, however large the fleet.
	viewShare = 20
	viewEvery = 50 * time.Millisecond
)

var errWatchStalled = errors.New("this server's own heartbeat does not come back")

// run takes part in the fleet, and starts afresh after anything goes wrong. That one way
// of recovering covers a dropped connection, a restarted NATS, and one that has lost its data.
func (m *Member) run(ctx context.Context) {
	for down := false; ; {
		err := m.runOnce(ctx, func() {
			m.log.Info("in the fleet", "address", m.self.Address, "servers", m.Status().Servers)
			down = false
			wait.TrySend(m.joined, nil)
		})
		if ctx.Err() != nil {
			return
		}
		wait.TrySend(m.joined, err)
		if !down {
			down = true
			m.log.Warn("NATS is away; games go on, and results wait on disk", "error", err)
		}
		if !wait.Sleep(ctx, reconnectEvery) {
			return
		}
	}
}

func (m *Member) runOnce(ctx context.Context, joined func()) error {
	select {
	case <-m.disconnected: // an earlier connection
	default:
	}
	var loops sync.WaitGroup
	defer loops.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	loops.Go(func() {
		if m.disconnected.Wait(ctx) {
			fail(nats.ErrDisconnected)
		}
	})
	data, err := m.open(ctx)
	if err != nil {
		return err
	}
	transfers, err := m.conn.Subscribe(m.transferSubject(m.id), m.acceptRoom)
	if err != nil {
		return err
	}
	defer func() { _ = transfers.Unsubscribe() }()
	if err := m.sendHeartbeat(ctx, data); err != nil {
		return err
	}
	loaded := make(chan struct{})
	loops.Go(func() { fail(m.watch(ctx, data, loaded)) })
	loops.Go(func() { fail(m.sendHeartbeats(ctx, data)) })
	loops.Go(func() { fail(m.readNews(ctx, data)) })
	loops.Go(func() { fail(m.sendNews(ctx)) })
	select {
	case <-loaded:
		m.data.Store(data)
		defer m.data.Store(nil)
		m.updateView()
		fail(m.keepRoomsSynced(ctx, data, joined))
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

func (m *Member) sendHeartbeats(ctx context.Context, data *jetStreamData) error {
	for wait.Sleep(ctx, m.options.ttl/heartbeatsPerTTL) {
		if err := m.sendHeartbeat(ctx, data); err != nil {
			return err
		}
	}
	return nil
}

func (m *Member) sendHeartbeat(ctx context.Context, data *jetStreamData) error {
	key := m.server.Fingerprint() // a reload can change it
	beat := heartbeat{Version: version, Protocol: netproto.Version, Address: m.self.Address, Fingerprint: key[:]}
	m.server.WithHost(func(_ time.Time, h *host.Host) { beat.Players, beat.Limit = h.Occupancy() })
	beat.Leaving = m.leaving.Load()
	ctx, cancel := context.WithTimeout(ctx, natsTimeout)
	defer cancel()
	_, err := data.servers.Put(ctx, string(m.id), encode(beat))
	return err
}

// watch keeps the registry up to date, and closes loaded once it has all that the buckets held.
func (m *Member) watch(ctx context.Context, data *jetStreamData, loaded chan<- struct{}) error {
	servers, err := data.servers.WatchAll(ctx)
	if err != nil {
		return err
	}
	defer stopWatching(servers)
	rooms, err := data.rooms.WatchAll(ctx)
	if err != nil {
		return err
	}
	defer stopWatching(rooms)
	stalled := time.NewTimer(natsTimeout)
	defer stalled.Stop()
	// Each watcher marks the end of what was there with a nil. The rooms are read first.
	first, heartbeats := map[string]roomEntry{}, (<-chan jetstream.KeyValueEntry)(nil)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-stalled.C:
			return errWatchStalled
		case e, open := <-rooms.Updates():
			switch now := time.Now(); {
			case !open:
				return errWatchStalled
			case e == nil:
				m.registry.reload(now, first)
				first, heartbeats = nil, servers.Updates()
			case first != nil:
				first[e.Key()] = newRoomEntry(now, e.Revision(), e.Value())
				stalled.Reset(natsTimeout)
			default:
				m.registry.setRoom(e.Key(), newRoomEntry(now, e.Revision(), e.Value()))
			}
		case e, open := <-heartbeats:
			switch {
			case !open:
				return errWatchStalled
			case e == nil:
				close(loaded)
			default:
				m.registry.setHeartbeat(time.Now(), serverID(e.Key()), e.Value())
				if e.Key() == string(m.id) {
					stalled.Reset(natsTimeout)
				}
				if e.Key() == string(m.id) || len(e.Value()) == 0 {
					m.roomsChanged.Send() // names may have come free
				}
			}
		}
		if first == nil {
			m.viewChanged.Send()
		}
	}
}

// stopWatching reads what is left, since a watcher with a full channel never ends.
func stopWatching(w jetstream.KeyWatcher) {
	go func() {
		for range w.Updates() {
		}
	}()
	go func() { _ = w.Stop() }() // which waits for an answer that may never come
}

// updateViews gives the host a new view after each change.
func (m *Member) updateViews(ctx context.Context) {
	for m.viewChanged.Wait(ctx) {
		began := time.Now()
		m.updateView()
		wait.Sleep(ctx, min(max(viewEvery, viewShare*time.Since(began)), time.Second))
	}
}

func (m *Member) updateView() {
	m.viewMu.Lock()
	defer m.viewMu.Unlock()
	view := m.registry.view(m.self.Address)
	m.server.WithHost(func(now time.Time, h *host.Host) { h.SetFleetView(now, view) })
}

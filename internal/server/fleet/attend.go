package fleet

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// A server is missed when its card has not been renewed for a lapse. One that starts just
	// before a dead server's card lapses in NATS lists it for two lapses and a beat, 13.5 s.
	usualLapse   = 6 * time.Second
	beatsInLapse = 4
	// answerWithin is how long NATS may be silent before it counts as away.
	answerWithin = 6 * time.Second
	// viewShare keeps the making of views to a twentieth of a core, however large the fleet.
	viewShare = 20
	viewEvery = 50 * time.Millisecond
)

var errDeaf = errors.New("this server's own card does not come back")

// attend takes part in the fleet, and starts afresh after anything goes wrong. That one way
// back serves for a dropped connection, a restarted NATS, and one that has lost its data.
func (m *Member) attend(ctx context.Context) {
	for away := false; ; {
		err := m.attendOnce(ctx, func() {
			m.log.Info("in the fleet", "address", m.self.Address, "servers", m.Status().Servers)
			away = false
			m.settle(nil)
		})
		if ctx.Err() != nil {
			return
		}
		if m.settle(err); !away {
			away = true
			m.log.Warn("NATS is away; games go on, and results wait on disk", "error", err)
		}
		if !rest(ctx, reconnectEvery) {
			return
		}
	}
}

// settle ends the wait of Join.
func (m *Member) settle(err error) {
	select {
	case m.joined <- err:
	default:
	}
}

func (m *Member) attendOnce(ctx context.Context, joined func()) error {
	select {
	case <-m.dropped: // an earlier connection
	default:
	}
	var loops sync.WaitGroup
	defer loops.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	loops.Go(func() {
		select {
		case <-m.dropped:
			fail(nats.ErrDisconnected)
		case <-ctx.Done():
		}
	})
	l, err := m.open(ctx)
	if err != nil {
		return err
	}
	offers, err := m.conn.Subscribe(m.moveSubject(m.id), m.takeRoom)
	if err != nil {
		return err
	}
	defer func() { _ = offers.Unsubscribe() }()
	if err := m.renewCard(ctx, l); err != nil {
		return err
	}
	loaded := make(chan struct{})
	loops.Go(func() { fail(m.watch(ctx, l, loaded)) })
	loops.Go(func() { fail(m.keepCard(ctx, l)) })
	loops.Go(func() { fail(m.readNews(ctx, l)) })
	loops.Go(func() { fail(m.sendNews(ctx)) })
	select {
	case <-loaded:
		m.link.Store(l)
		defer m.link.Store(nil)
		m.show()
		fail(m.keepListed(ctx, l, joined))
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

func (m *Member) keepCard(ctx context.Context, l *link) error {
	for rest(ctx, m.options.lapse/beatsInLapse) {
		if err := m.renewCard(ctx, l); err != nil {
			return err
		}
	}
	return nil
}

func (m *Member) renewCard(ctx context.Context, l *link) error {
	c := card{Version: version, Protocol: netproto.Version, Address: m.self.Address, Fingerprint: m.self.Fingerprint[:]}
	m.server.WithHost(func(_ time.Time, h *host.Host) { c.Players, c.Limit = h.Occupancy() })
	c.Leaving = m.leaving.Load()
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	_, err := l.servers.Put(ctx, string(m.id), encode(c))
	return err
}

// watch keeps the roll up to date, and closes loaded once it has all that the buckets held.
func (m *Member) watch(ctx context.Context, l *link, loaded chan<- struct{}) error {
	servers, err := l.servers.WatchAll(ctx)
	if err != nil {
		return err
	}
	defer stopWatching(servers)
	rooms, err := l.rooms.WatchAll(ctx)
	if err != nil {
		return err
	}
	defer stopWatching(rooms)
	deaf := time.NewTimer(answerWithin)
	defer deaf.Stop()
	// Each watcher marks the end of what was there with a nil. The rooms are read first.
	first, cards := map[string]entry{}, (<-chan jetstream.KeyValueEntry)(nil)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-deaf.C:
			return errDeaf
		case e, open := <-rooms.Updates():
			switch now := time.Now(); {
			case !open:
				return errDeaf
			case e == nil:
				m.roll.reload(now, first)
				first, cards = nil, servers.Updates()
			case first != nil:
				first[e.Key()] = newEntry(now, e.Revision(), e.Value())
				deaf.Reset(answerWithin)
			default:
				m.roll.note(e.Key(), newEntry(now, e.Revision(), e.Value()))
			}
		case e, open := <-cards:
			switch {
			case !open:
				return errDeaf
			case e == nil:
				close(loaded)
			default:
				if m.roll.hear(time.Now(), serverID(e.Key()), e.Value()); e.Key() == string(m.id) {
					deaf.Reset(answerWithin)
				}
				if e.Key() == string(m.id) || len(e.Value()) == 0 {
					m.relist.Send() // names may have come free
				}
			}
		}
		if first == nil {
			m.review.Send()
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

// showFleet gives the host a new view after each change.
func (m *Member) showFleet(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-m.review:
		}
		began := time.Now()
		m.show()
		rest(ctx, min(max(viewEvery, viewShare*time.Since(began)), time.Second))
	}
}

func (m *Member) show() {
	m.showing.Lock()
	defer m.showing.Unlock()
	view := m.roll.view(m.self.Address)
	m.server.WithHost(func(now time.Time, h *host.Host) { h.SeeFleet(now, view) })
}

// Package fleet joins a server to others through NATS JetStream, which holds all that they
// share: a bucket of servers' heartbeats, which expire unless renewed; a bucket of rooms, in
// which writing a key claims a name; and a stream of results and bans, called news. Rooms
// move, and recent visits are read, by request and reply.
//
// Everything here runs beside the server and reaches its host through Server.WithHost, so
// no tick waits on NATS.
package fleet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// joinTimeout is how long a starting server waits to see the fleet before it goes on alone.
	joinTimeout = 3 * time.Second
	// leaveTimeout bounds each step of leaving.
	leaveTimeout = 500 * time.Millisecond
)

// A Member is one server's membership of a fleet.
type Member struct {
	options Options
	log     *slog.Logger
	server  *server.Server
	id      serverID
	self    netproto.Server
	conn    *nats.Conn
	js      jetstream.JetStream

	registry *registry
	data     atomic.Pointer[jetStreamData] // nil while NATS is unreachable
	leaving  atomic.Bool
	lookups  *rate.Limiter
	viewMu   sync.Mutex // keeps views in order

	// Each of these wakes one loop.
	roomsChanged, viewChanged, disconnected wait.Signal
	outboxChanged                           wait.Signal
	joined                                  chan error

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Join adds a running server to a fleet. If NATS cannot be reached, it keeps trying while
// the server runs. It fails for what retrying cannot fix, such as wrong credentials.
func Join(s *server.Server, key trust.Fingerprint, o Options, log *slog.Logger) (*Member, error) {
	o.Prefix, o.Replicas, o.ttl = cmp.Or(o.Prefix, "snakewire"), cmp.Or(o.Replicas, 1), cmp.Or(o.ttl, defaultTTL)
	address, err := advertised(o.Advertise, s.Addr(), log)
	if err != nil {
		return nil, err
	}
	// A server that starts again is the same server, and so may have its names back at once.
	sum := sha256.Sum256(append(key[:], address...))
	m := &Member{
		options: o, log: log, server: s, id: serverID(hex.EncodeToString(sum[:8])),
		self: netproto.Server{Address: address, Fingerprint: key}, lookups: rate.NewLimiter(lookupRate, lookupBurst),
		roomsChanged: wait.NewSignal(), viewChanged: wait.NewSignal(), disconnected: wait.NewSignal(), joined: make(chan error, 1),
	}
	m.registry = newRegistry(m.id, o.ttl)
	if err := m.connect(); err != nil {
		return nil, err
	}
	if _, err := m.conn.Subscribe(m.recentSubject(m.id), m.answerRecent); err != nil { // it outlasts outages
		m.conn.Close()
		return nil, err
	}
	if store := s.Store(); store != nil {
		m.outboxChanged = store.KeepOutbox()
	}
	s.WithHost(func(now time.Time, h *host.Host) { h.JoinFleet(now, m.self, string(m.id[:tagLength])) })
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	m.running.Go(func() { m.run(ctx) })
	m.running.Go(func() { m.serveLookups(ctx) })
	m.running.Go(func() { m.updateViews(ctx) })
	select {
	case err := <-m.joined:
		if err := lasting(err); err != nil {
			m.Leave()
			return nil, err
		}
	case <-time.After(joinTimeout):
	}
	return m, nil
}

// tagLength hex digits make two servers of a hundred share a tag once in 3,000 fleets.
// Even then a clash needs two rooms of one name made in one outage, and one of them is renamed.
const tagLength = 6

// Leave sends the last results and takes the server off the list. It follows the
// server's Close, and comes before that of its store.
func (m *Member) Leave() {
	data := m.data.Load()
	m.stop()
	m.running.Wait()
	if data != nil && m.conn.IsConnected() {
		ctx, cancel := context.WithTimeout(context.Background(), leaveTimeout)
		defer cancel()
		// If either fails, the heartbeat expires and the outbox waits for the next start.
		_ = data.servers.Delete(ctx, string(m.id))
		_ = m.flushOutbox(ctx)
	}
	m.conn.Close()
}

// A Status is a snapshot of the membership.
type Status struct {
	// Joined is unset while NATS is unreachable.
	Joined bool
	// Servers counts this one too.
	Servers int
	// Sent and Received are the bytes of messages' contents.
	Sent, Received uint64
}

// Status takes a snapshot.
func (m *Member) Status() Status {
	stats := m.conn.Stats()
	return Status{Joined: m.data.Load() != nil, Servers: len(m.registry.peers()) + 1, Sent: stats.OutBytes, Received: stats.InBytes}
}

// Package fleet joins a server to others through NATS JetStream, which holds all that they
// share: a bucket of servers whose cards lapse unless renewed, a bucket of rooms in which
// writing a key claims a name, and a stream of results and bans. Rooms move by request
// and reply.
//
// Everything here runs beside the server and reaches its host through Server.WithHost, so
// no tick waits on NATS.
package fleet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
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
	// joinWithin is how long a starting server waits to see the fleet before it goes on alone.
	joinWithin = 3 * time.Second
	// leaveWithin bounds each of the last things that a server does.
	leaveWithin = 500 * time.Millisecond
)

// A Member is one server's place in a fleet.
type Member struct {
	options Options
	log     *slog.Logger
	server  *server.Server
	id      serverID
	self    netproto.Server
	conn    *nats.Conn
	js      jetstream.JetStream

	roll    roll
	link    atomic.Pointer[link] // nil while NATS is away
	leaving atomic.Bool
	asks    *rate.Limiter
	showing sync.Mutex // keeps views in order

	// Each of these wakes one loop.
	relist, review, dropped wait.Signal
	posted                  <-chan struct{}
	joined                  chan error

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Join adds a running server to a fleet. If NATS cannot be reached, it keeps trying while
// the server runs. It fails for what waiting cannot mend, such as wrong credentials.
func Join(s *server.Server, key trust.Fingerprint, o Options, log *slog.Logger) (*Member, error) {
	o.Prefix, o.Replicas, o.lapse = cmp.Or(o.Prefix, "snakewire"), cmp.Or(o.Replicas, 1), cmp.Or(o.lapse, usualLapse)
	address, err := advertised(o.Advertise, s.Addr(), log)
	if err != nil {
		return nil, err
	}
	// A server that starts again is the same server, and so may have its names back at once.
	sum := sha256.Sum256(append(key[:], address...))
	m := &Member{
		options: o, log: log, server: s, id: serverID(hex.EncodeToString(sum[:8])),
		self: netproto.Server{Address: address, Fingerprint: key}, asks: rate.NewLimiter(askRate, askBurst),
		relist: wait.NewSignal(), review: wait.NewSignal(), dropped: wait.NewSignal(), joined: make(chan error, 1),
	}
	m.roll.open(m.id, o.lapse)
	if err := m.connect(); err != nil {
		return nil, err
	}
	if store := s.Store(); store != nil {
		m.posted = store.KeepOutbox()
	}
	s.WithHost(func(now time.Time, h *host.Host) { h.JoinFleet(now, m.self, string(m.id[:tagLength])) })
	ctx, stop := context.WithCancel(context.Background())
	m.stop = stop
	m.running.Go(func() { m.attend(ctx) })
	m.running.Go(func() { m.serveHost(ctx) })
	m.running.Go(func() { m.showFleet(ctx) })
	select {
	case err := <-m.joined:
		if errors.Is(err, errNoJetStream) {
			m.Leave()
			return nil, err
		}
	case <-time.After(joinWithin):
	}
	return m, nil
}

// tagLength hex digits make two servers of a hundred share a tag once in 3,000 fleets.
// Even then a clash needs two rooms of one name made in one outage, and one of them yields.
const tagLength = 6

// Leave sends the last results and takes the server off the list. It follows the
// server's Close, and comes before that of its store.
func (m *Member) Leave() {
	l := m.link.Load()
	m.stop()
	m.running.Wait()
	if l != nil && m.conn.IsConnected() {
		ctx, cancel := context.WithTimeout(context.Background(), leaveWithin)
		defer cancel()
		// If either fails, the card lapses and the letters wait for the next start.
		_ = l.servers.Delete(ctx, string(m.id))
		_ = m.sendLetters(ctx)
	}
	m.conn.Close()
}

// A Status is how a member stands.
type Status struct {
	// Joined is unset while NATS is away.
	Joined bool
	// Servers counts this one too.
	Servers int
	// Sent and Received are the bytes of messages' contents.
	Sent, Received uint64
}

// Status returns it.
func (m *Member) Status() Status {
	stats := m.conn.Stats()
	return Status{Joined: m.link.Load() != nil, Servers: len(m.roll.peers()) + 1, Sent: stats.OutBytes, Received: stats.InBytes}
}

// rest reports false if ctx ends first.
func rest(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

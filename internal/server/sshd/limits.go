package sshd

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

// Limits bound what visitors can make the server hold. A zero takes the default.
type Limits struct {
	// Sessions counts screens.
	Sessions int
	// Handshakes counts connections that have no screen yet.
	Handshakes int
	// PerAddress bounds each of those for one IPv4 address or IPv6 /64, other than loopback.
	PerAddress int
	// Login is the time from connecting to asking for a screen.
	Login time.Duration
	// Stall is how long a visitor may take neither the picture nor a keep-alive.
	Stall time.Duration
	// Idle is how long a session lasts without a key.
	Idle time.Duration
}

// WithDefaults fills in the zeros.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Sessions:   cmp.Or(l.Sessions, 128), // drawing for 100 takes a core
		Handshakes: cmp.Or(l.Handshakes, 256),
		PerAddress: cmp.Or(l.PerAddress, 96),     // a LAN party of 64, and some whose old sessions linger
		Login:      cmp.Or(l.Login, time.Minute), // to read the host key's fingerprint and type a passphrase
		Stall:      cmp.Or(l.Stall, 15*time.Second),
		Idle:       cmp.Or(l.Idle, time.Hour),
	}
}

var (
	errFull        = errors.New("the server has no room for another SSH player; try again later, or use snake-client")
	errAddressFull = errors.New("too many SSH players are connected from your address; close one, or use snake-client")
)

// stalledAfter is when a handshake must give its place to a newcomer that needs it, so that
// silent connections cannot keep players out.
const stalledAfter = 5 * time.Second

// A gate counts who is inside, in all and by address.
type gate struct {
	most, mostEach int

	mu     sync.Mutex
	inside []*entrant // oldest first
	from   map[netip.Prefix]int
}

type entrant struct {
	network netip.Prefix
	since   time.Time
	evict   func()
}

func newGate(most, mostEach int) *gate {
	return &gate{most: most, mostEach: mostEach, from: map[netip.Prefix]int{}}
}

// enter returns how to leave, which may be called more than once. Someone whose evict is
// nil keeps their place however long they stay.
func (g *gate) enter(now time.Time, addr netip.Addr, evict func()) (leave func(), err error) {
	network := ledger.Site(addr)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.from[network] >= g.mostEach && !addr.IsLoopback() {
		return nil, errAddressFull
	}
	if len(g.inside) >= g.most {
		oldest := g.inside[0]
		if oldest.evict == nil || now.Sub(oldest.since) < stalledAfter {
			return nil, errFull
		}
		oldest.evict()
		g.remove(oldest)
	}
	e := &entrant{network, now, evict}
	g.inside = append(g.inside, e)
	g.from[network]++
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.remove(e)
	}, nil
}

func (g *gate) remove(e *entrant) {
	if i := slices.Index(g.inside, e); i >= 0 {
		g.inside = slices.Delete(g.inside, i, i+1)
		if g.from[e.network]--; g.from[e.network] == 0 {
			delete(g.from, e.network)
		}
	}
}

const (
	// A connection is read at up to inputRate bytes a second, which is several times what a
	// held key takes. That bounds the work of whatever it sends.
	inputRate, inputBurst = 16 << 10, 64 << 10
	// sendBuffer is small, so that a slow link skips pictures where it would queue them.
	sendBuffer = 16 << 10
)

// A meteredConn is read no faster than inputRate.
type meteredConn struct {
	net.Conn
	ctx   context.Context
	input *rate.Limiter
}

func meter(ctx context.Context, conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the system's size works too
	}
	return meteredConn{conn, ctx, rate.NewLimiter(inputRate, inputBurst)}
}

func (c meteredConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into[:min(len(into), inputBurst)])
	if err == nil {
		err = c.input.WaitN(c.ctx, n)
	}
	return n, err
}

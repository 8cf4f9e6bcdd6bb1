package server

import (
	"cmp"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/transport/connlimit"
)

// Limits bound connections before they reach the host. A zero takes the default. Those
// for an address count an IPv6 /64 as one, and do not apply to loopback.
type Limits struct {
	Connections, ConnectionsPerAddress int
	// Handshakes is both how many may be under way and how many may begin in a second.
	Handshakes, HandshakesPerAddress int
}

// WithDefaults fills in the zeros. A player can have two connections, and dial a third.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Connections: cmp.Or(l.Connections, 20_000), ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, 512),
		Handshakes: cmp.Or(l.Handshakes, 2_000), HandshakesPerAddress: cmp.Or(l.HandshakesPerAddress, 192),
	}
}

const (
	// stalledAfter is when a handshake loses its slot to a new connection that needs it, so
	// that silent connections cannot keep players out.
	stalledAfter = 3 * time.Second
	// handshakeBytes is several times a hello with its certificate. TLS alone would hold 256 KiB.
	handshakeBytes = 16 << 10
)

// A connLimiter applies the Limits. It has a lock of its own, so that a flood of connections
// never holds up a tick.
type connLimiter struct {
	mu                sync.Mutex
	conns, handshakes connlimit.Slots
	// These limit how many handshakes begin in a second.
	rate      connlimit.Bucket
	addrRates connlimit.Table[connlimit.Bucket]
	refused   uint64
}

// A limitedConn is a connection that the limiter has admitted. Closing it frees its slots.
type limitedConn struct {
	net.Conn
	limiter         *connLimiter
	slot, handshake *connlimit.Slot
	// unread is what the handshake may still read. It is negative afterwards.
	unread int
}

func (l *connLimiter) setLimits(limits Limits) {
	l.mu.Lock()
	defer l.mu.Unlock()
	limits = limits.WithDefaults()
	l.conns.Total, l.conns.PerAddress = limits.Connections, limits.ConnectionsPerAddress
	l.handshakes.Total, l.handshakes.PerAddress = limits.Handshakes, limits.HandshakesPerAddress
	l.handshakes.EvictAfter = stalledAfter
}

func (l *connLimiter) counts() (conns, handshakes int, refused uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conns.Len(), l.handshakes.Len(), l.refused
}

// ready reports whether another handshake may begin. Until then callers wait in the
// system's queue, so that a crowd arriving at once is slowed and not refused.
func (l *connLimiter) ready(now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.rate.Limiter(l.handshakes.Total, time.Second, 1).TokensAt(now) >= 1 && l.handshakes.Available(now)
}

// admit returns nil for a connection that is past a limit. The caller closes evicted, if set.
func (l *connLimiter) admit(now time.Time, conn net.Conn, addr netip.Addr) (c *limitedConn, evicted io.Closer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	addrRate := l.addrRates.Get(now, addr, (*connlimit.Bucket).Full).Limiter(l.handshakes.PerAddress, time.Second, 1)
	if l.conns.Check(now, addr) != nil || l.handshakes.Check(now, addr) != nil || !connlimit.Exempt(addr) && !addrRate.AllowN(now, 1) {
		l.refused++
		return nil, nil
	}
	l.rate.Limiter(l.handshakes.Total, time.Second, 1).AllowN(now, 1)
	c = &limitedConn{Conn: conn, limiter: l, unread: handshakeBytes}
	c.slot, _ = l.conns.Take(now, addr, c)
	c.handshake, evicted = l.handshakes.Take(now, addr, c)
	if evicted != nil {
		l.refused++
	}
	return c, evicted
}

func (c *limitedConn) handshakeDone() {
	c.unread = -1
	c.limiter.mu.Lock()
	defer c.limiter.mu.Unlock()
	c.limiter.handshakes.Release(c.handshake)
}

var errLongHandshake = errors.New("the handshake is too long")

func (c *limitedConn) Read(into []byte) (int, error) {
	switch {
	case c.unread < 0:
		return c.Conn.Read(into)
	case c.unread == 0:
		return 0, errLongHandshake
	}
	n, err := c.Conn.Read(into[:min(len(into), c.unread)])
	c.unread -= n
	return n, err
}

func (c *limitedConn) Close() error {
	c.limiter.mu.Lock()
	c.limiter.handshakes.Release(c.handshake)
	c.limiter.conns.Release(c.slot)
	c.limiter.mu.Unlock()
	return c.Conn.Close()
}

package server

import (
	"cmp"
	"container/list"
	"errors"
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

// Limits bound connections before the host hears of them. A zero takes the default. Those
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
	// stalledAfter is when a handshake must give its place to a newcomer that needs it, so
	// that silent connections cannot keep players out.
	stalledAfter = 3 * time.Second
	// handshakeBytes is several times a hello with its certificate. TLS alone would hold 256 KiB.
	handshakeBytes = 16 << 10
)

// A gate counts connections and handshakes. It has a lock of its own, so that a flood of
// them never holds up a tick.
type gate struct {
	mu      sync.Mutex
	limits  Limits
	open    int
	shaking list.List // of *pass, oldest first
	begun   *rate.Limiter
	sites   map[netip.Prefix]*site
	sweepAt int
	refused uint64
}

// A site is what one address has open.
type site struct {
	open, shaking int
	begun         *rate.Limiter
}

// A pass is a connection that the gate has let in. Closing it frees its place.
type pass struct {
	net.Conn
	gate    *gate
	site    *site
	since   time.Time
	shaking *list.Element
	closed  bool
	// unread is what the handshake may still read. It is negative afterwards.
	unread int
}

func (g *gate) setLimits(l Limits) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.limits = l.WithDefaults()
	g.begun = rate.NewLimiter(rate.Limit(g.limits.Handshakes), g.limits.Handshakes)
}

func (g *gate) census() (open, shaking int, refused uint64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.open, g.shaking.Len(), g.refused
}

// ready reports whether another handshake may begin. Until then callers wait in the
// system's queue, so that a crowd arriving at once is slowed and not refused.
func (g *gate) ready(now time.Time) bool {
	g.mu.Lock()
	var oldest *pass
	if g.shaking.Len() >= g.limits.Handshakes {
		oldest = g.shaking.Front().Value.(*pass)
	}
	inRate := g.begun.TokensAt(now) >= 1
	g.mu.Unlock()
	return inRate && (oldest == nil || now.Sub(oldest.since) >= stalledAfter)
}

// admit returns nil for a connection that meets a limit.
func (g *gate) admit(now time.Time, conn net.Conn, addr netip.Addr) *pass {
	p, stalled := g.issue(now, conn, addr)
	if stalled != nil {
		_ = stalled.Close()
	}
	return p
}

func (g *gate) issue(now time.Time, conn net.Conn, addr netip.Addr) (p, stalled *pass) {
	g.mu.Lock()
	defer g.mu.Unlock()
	from := g.site(now, addr)
	crowded := from.open >= g.limits.ConnectionsPerAddress || from.shaking >= g.limits.HandshakesPerAddress
	if g.open >= g.limits.Connections || !addr.IsLoopback() && (crowded || !from.begun.AllowN(now, 1)) {
		g.refused++
		return nil, nil
	}
	if g.shaking.Len() >= g.limits.Handshakes {
		stalled = g.shaking.Front().Value.(*pass)
		g.refused++
	}
	g.begun.AllowN(now, 1)
	g.open, from.open, from.shaking = g.open+1, from.open+1, from.shaking+1
	p = &pass{Conn: conn, gate: g, site: from, since: now, unread: handshakeBytes}
	p.shaking = g.shaking.PushBack(p)
	return p, stalled
}

// site returns an address's. Those that hold nothing are swept out as the table doubles.
func (g *gate) site(now time.Time, addr netip.Addr) *site {
	key, n := ledger.Site(addr), g.limits.HandshakesPerAddress
	if g.sites[key] == nil {
		if len(g.sites) >= g.sweepAt {
			maps.DeleteFunc(g.sites, func(_ netip.Prefix, s *site) bool {
				return s.open == 0 && s.begun.TokensAt(now) >= float64(s.begun.Burst())
			})
			g.sweepAt = 2*len(g.sites) + 64
		}
		g.sites[key] = new(site)
	}
	s := g.sites[key]
	if s.begun == nil || s.begun.Burst() != n {
		s.begun = rate.NewLimiter(rate.Limit(n), n)
	}
	return s
}

// shaken frees the handshake's place.
func (p *pass) shaken() {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	if p.shaking != nil {
		p.gate.shaking.Remove(p.shaking)
		p.shaking = nil
		p.site.shaking--
	}
}

var errLongHandshake = errors.New("the handshake is too long")

func (p *pass) Read(into []byte) (int, error) {
	switch {
	case p.unread < 0:
		return p.Conn.Read(into)
	case p.unread == 0:
		return 0, errLongHandshake
	}
	n, err := p.Conn.Read(into[:min(len(into), p.unread)])
	p.unread -= n
	return n, err
}

func (p *pass) Close() error {
	p.shaken()
	p.gate.mu.Lock()
	if !p.closed {
		p.closed = true
		p.gate.open--
		p.site.open--
	}
	p.gate.mu.Unlock()
	return p.Conn.Close()
}

package sshd

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/transport/connlimit"
)

// Limits bound what players can make the server hold. A zero takes the default.
type Limits struct {
	// Sessions counts screens.
	Sessions int
	// Handshakes counts connections that have no screen yet.
	Handshakes int
	// PerAddress bounds each of those for one IPv4 address or IPv6 /64, other than loopback.
	PerAddress int
	// Login is the time from connecting to asking for a screen.
	Login time.Duration
	// Stall is how long a player may leave a picture or a keep-alive unread.
	Stall time.Duration
	// Idle is how long a session lasts without a key.
	Idle time.Duration
}

// WithDefaults fills in the zeros.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Sessions:   cmp.Or(l.Sessions, 128), // drawing for 200 takes a core
		Handshakes: cmp.Or(l.Handshakes, 256),
		PerAddress: cmp.Or(l.PerAddress, 96),     // a LAN party of 64, and some whose old sessions linger
		Login:      cmp.Or(l.Login, time.Minute), // to read the host key's fingerprint and type a passphrase
		Stall:      cmp.Or(l.Stall, 15*time.Second),
		Idle:       cmp.Or(l.Idle, time.Hour),
	}
}

// refusals put the errors of connlimit in words for a player.
var refusals = map[error]error{
	connlimit.ErrFull:        errors.New("the server has no room for another SSH player; try again later, or use snake-client"),
	connlimit.ErrAddressFull: errors.New("too many SSH players are connected from your address; close one, or use snake-client"),
}

// stalledAfter is when a handshake loses its slot to a new connection that needs it, so that
// silent connections cannot keep players out.
const stalledAfter = 5 * time.Second

// A limiter is a set of slots with a lock.
type limiter struct {
	mu    sync.Mutex
	slots connlimit.Slots
}

// acquire takes a slot for conn. Release may be called more than once.
func (l *limiter) acquire(now time.Time, addr netip.Addr, conn io.Closer) (release func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.slots.Check(now, addr); err != nil {
		return nil, refusals[err]
	}
	slot, evicted := l.slots.Take(now, addr, conn)
	if evicted != nil {
		_ = evicted.Close()
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.slots.Release(slot)
	}, nil
}

const (
	// A connection is read at up to inputRate bytes a second, which is several times what a
	// held key takes. That bounds the work of whatever it sends.
	inputRate, inputBurst = 16 << 10, 64 << 10
	// sendBuffer is small, so that a slow link skips pictures where it would queue them.
	sendBuffer = 16 << 10
)

// A rateLimitedConn is read no faster than inputRate.
type rateLimitedConn struct {
	net.Conn
	ctx   context.Context
	input *rate.Limiter
}

func limitInput(ctx context.Context, conn net.Conn) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the system's size works too
	}
	return rateLimitedConn{conn, ctx, rate.NewLimiter(inputRate, inputBurst)}
}

func (c rateLimitedConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into[:min(len(into), inputBurst)])
	if err == nil {
		err = c.input.WaitN(c.ctx, n)
	}
	return n, err
}

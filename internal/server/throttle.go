package server

import (
	"context"
	"crypto/tls"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// busyHandshakes a second leave an overloaded server's time to the games. One costs as
	// much as 50 players' ticks, and clients that suffer from the overload dial again.
	busyHandshakes = 50
	// busyWait keeps the queue so short that those in it have not given up.
	busyWait = 2 * time.Second
)

// A throttle slows handshakes while the host is busy.
type throttle struct {
	busy atomic.Bool // from the host
	pace *rate.Limiter
}

func newThrottle() *throttle { return &throttle{pace: rate.NewLimiter(busyHandshakes, 1)} }

// await fails at once if the wait would be too long.
func (t *throttle) await(ctx context.Context) error {
	if !t.busy.Load() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, busyWait)
	defer cancel()
	return t.pace.Wait(ctx)
}

// afterHello runs between the ClientHello and the costly reply, so that silent
// connections use none of the rate.
func (t *throttle) afterHello(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	err := t.await(hello.Context())
	if err != nil {
		_ = hello.Conn.Close() // clients read a close as a busy server, but a TLS alert as a broken one
	}
	return nil, err
}

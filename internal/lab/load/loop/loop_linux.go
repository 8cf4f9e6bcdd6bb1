package loop

import (
	"context"
	"crypto/tls"
	"net"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/transport/stream"
)

// pollEvery is how often a loop polls, and so how late it may be when it has time to spare.
const pollEvery = time.Millisecond

// A Loop runs callbacks one at a time. They must not wait.
type Loop struct {
	poller        *poller
	began         time.Time
	stop, stopped chan struct{}

	mu     sync.Mutex
	polled pollNumber // the last poll whose timers have been taken
	timers map[pollNumber][]*timer
}

// A pollNumber counts polls since a loop began, from 1.
type pollNumber int64

// Start returns a running loop.
func Start() (*Loop, error) {
	p, err := newPoller()
	if err != nil {
		return nil, err
	}
	l := &Loop{poller: p, began: time.Now(), stop: make(chan struct{}), stopped: make(chan struct{}), timers: map[pollNumber][]*timer{}}
	go l.run()
	return l, nil
}

// Close stops the loop, and ends every read on it. Its timers fire no more.
func (l *Loop) Close() {
	close(l.stop)
	<-l.stopped
}

func (l *Loop) run() {
	defer close(l.stopped)
	defer l.poller.close()
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-l.stop:
			return
		case <-ticker.C:
			l.poller.serve()
			l.fireTimers()
			l.poller.send()
		}
	}
}

// DialTLS is dialer.DialContext, for a connection that is to be read through [stream.ReadLoop].
func (l *Loop) DialTLS(ctx context.Context, dialer *tls.Dialer, address string) (net.Conn, error) {
	tcp, err := dialer.NetDialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	// The handshake is slow and waits, so the socket is swapped for the loop's only after it.
	under := &struct{ net.Conn }{tcp}
	conn := tls.Client(under, dialer.Config)
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = tcp.Close()
		return nil, err
	}
	s, err := l.adopt(tcp)
	if err != nil {
		return nil, err
	}
	under.Conn = s
	return polledTLS{conn, s}, nil
}

type polledTLS struct {
	*tls.Conn
	stream.Polled
}

// ListenUDP is [net.ListenUDP], for a socket that is to be read through [stream.ReadLoop].
// It receives only from where it last wrote to.
func (l *Loop) ListenUDP(network string, local *net.UDPAddr) (client.UDPConn, error) {
	conn, err := net.ListenUDP(network, local)
	if err != nil {
		return nil, err
	}
	return l.adopt(conn)
}

// Package loop serves the sockets and timers of thousands of clients from one goroutine.
//
// Left to Go, each message costs a goroutine's wake-up, a second read that finds nothing,
// and often a thread's wake-up. That is nothing to one player, and much of the cost of
// a load. A Loop looks once a millisecond, and handles in a row all that is ready.
//
// A nil *Loop is valid, and leaves everything to Go.
package loop

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"sync"
	"time"
)

// turn is how often a loop looks, and so how late it may be when it has time to spare.
const turn = time.Millisecond

// A Loop runs callbacks one at a time. They must not wait.
type Loop struct {
	poller        *poller
	began         time.Time
	stop, stopped chan struct{}

	mu     sync.Mutex
	turned turnNumber // the last turn whose timers have been taken
	timers map[turnNumber][]*timer
}

// A turnNumber counts turns since a loop began, from 1.
type turnNumber int64

// Start returns a running loop, or nil on a system that has none.
func Start() (*Loop, error) {
	p, err := newPoller()
	if p == nil {
		return nil, err
	}
	l := &Loop{poller: p, began: time.Now(), stop: make(chan struct{}), stopped: make(chan struct{}), timers: map[turnNumber][]*timer{}}
	go l.run()
	return l, nil
}

// Close stops the loop, and ends every [Run] on it. Its timers fire no more.
func (l *Loop) Close() {
	if l != nil {
		close(l.stop)
		<-l.stopped
	}
}

func (l *Loop) run() {
	defer close(l.stopped)
	defer l.poller.close()
	turns := time.NewTicker(turn)
	defer turns.Stop()
	for {
		select {
		case <-l.stop:
			return
		case <-turns.C:
			l.poller.serve()
			l.fireTimers()
			l.poller.send()
		}
	}
}

// DialTLS is dialer.DialContext, for a connection that is to be read through [Run].
func (l *Loop) DialTLS(ctx context.Context, dialer *tls.Dialer, address string) (net.Conn, error) {
	if l == nil {
		return dialer.DialContext(ctx, "tcp", address)
	}
	tcp, err := dialer.NetDialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	// The handshake is slow and waits, so it stays with Go.
	under := &swappable{tcp}
	conn := tls.Client(under, dialer.Config)
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = tcp.Close()
		return nil, err
	}
	if under.Conn, err = l.adopt(tcp); err != nil {
		return nil, err
	}
	return conn, nil
}

type swappable struct{ net.Conn }

// A UDPConn is what a client needs of a [net.UDPConn].
type UDPConn interface {
	net.Conn
	WriteToUDPAddrPort(data []byte, to netip.AddrPort) (int, error)
}

// ListenUDP is [net.ListenUDP], for a socket that is to be read through [Run]. On a loop,
// it keeps the bytes that it is given to write, and hears only from where it last wrote to.
func (l *Loop) ListenUDP(network string, local *net.UDPAddr) (UDPConn, error) {
	conn, err := net.ListenUDP(network, local)
	switch {
	case err != nil:
		return nil, err
	case l == nil:
		return conn, nil
	}
	return l.adopt(conn)
}

// Run calls read until that fails, and returns its error. For a connection of a loop's, the
// calls come from the loop, and a read from conn fails where it would have waited. The
// callback must return that error too, and be able to go on after it.
func Run(conn net.Conn, read func() error) error {
	if secure, ok := conn.(*tls.Conn); ok {
		if under, ok := secure.NetConn().(*swappable); ok {
			conn = under.Conn
		}
	}
	if polled, ok := conn.(interface{ run(func() error) error }); ok {
		return polled.run(read)
	}
	return repeat(read)
}

func repeat(read func() error) (err error) {
	for err == nil {
		err = read()
	}
	return err
}

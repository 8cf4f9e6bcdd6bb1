package client

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/sys/alarm"
)

// A Runtime gives a client its timer and its sockets. One that serves many clients from an
// event loop returns sockets that are [stream.Polled].
type Runtime interface {
	AfterFunc(d time.Duration, f func()) alarm.Timer
	DialTLS(ctx context.Context, dialer *tls.Dialer, address string) (net.Conn, error)
	ListenUDP(network string, local *net.UDPAddr) (UDPConn, error)
}

// A UDPConn is what a client needs of a [net.UDPConn]. It may keep the bytes that it is given.
type UDPConn interface {
	net.Conn
	WriteToUDPAddrPort(data []byte, to netip.AddrPort) (int, error)
}

// GoRuntime is the standard library's timers and sockets.
type GoRuntime struct{}

// AfterFunc is [time.AfterFunc].
func (GoRuntime) AfterFunc(d time.Duration, f func()) alarm.Timer { return time.AfterFunc(d, f) }

// DialTLS is dialer.DialContext.
func (GoRuntime) DialTLS(ctx context.Context, dialer *tls.Dialer, address string) (net.Conn, error) {
	return dialer.DialContext(ctx, "tcp", address)
}

// ListenUDP is [net.ListenUDP].
func (GoRuntime) ListenUDP(network string, local *net.UDPAddr) (UDPConn, error) {
	return net.ListenUDP(network, local)
}

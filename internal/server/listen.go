package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/accept"
	"github.com/snakewire/snakewire/internal/transport/bind"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/transport/udp"
)

const (
	// handshakeTimeout allows for a few lost segments on the slowest link.
	handshakeTimeout = 10 * time.Second
	// limiterPoll is how often a connection that waits for a handshake slot asks again.
	limiterPoll = 5 * time.Millisecond
	// sendBuffer stops the system from holding megabytes for each client that does not read.
	sendBuffer = 64 << 10
)

// listen opens one port number for both TCP and UDP.
func listen(address string) (net.Listener, *udp.Socket, error) {
	name, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot listen on %q: it must be HOST:PORT or :PORT", address)
	}
	listener, socket, err := bind.Both(name, port)
	return listener, socket, explainListen(address, err)
}

// ErrPortInUse is wrapped by the error of Start when another program, or the system, has the port.
var ErrPortInUse = errors.New("port is already in use")

func explainListen(address string, err error) error {
	protocol := "TCP"
	if op, ok := errors.AsType[*net.OpError](err); ok {
		protocol, err = strings.ToUpper(strings.TrimSuffix(op.Net, "4")), op.Err
	}
	switch {
	case err == nil:
		return nil
	case bind.InUse(err):
		return fmt.Errorf("cannot listen on %s: the %s %w; stop the other program, or choose another port", address, protocol, ErrPortInUse)
	case bind.Reserved(err):
		return fmt.Errorf("cannot listen on %s: the %s %w, or Windows keeps it for Hyper-V or WSL; choose another port", address, protocol, ErrPortInUse)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("cannot listen on %s: permission denied; choose a port from 1024 up", address)
	}
	return fmt.Errorf("cannot listen on %s: %w", address, err)
}

func (s *Server) acceptConns() {
	accept.Loop(s.listener, s.admit, func(err error) { s.warnRarely("cannot accept connections", slog.Any("error", err)) })
}

func (s *Server) admit(conn net.Conn) {
	for !s.limiter.ready(time.Now()) && s.stopped.Err() == nil {
		time.Sleep(limiterPoll)
	}
	addr := accept.RemoteAddr(conn)
	admitted, evicted := s.limiter.admit(time.Now(), conn, addr)
	if evicted != nil {
		_ = evicted.Close()
	}
	if admitted == nil {
		_ = conn.Close()
		s.warnRarely("refusing connections past a limit", slog.Any("address", addr))
		return
	}
	_ = conn.(*net.TCPConn).SetWriteBuffer(sendBuffer)
	s.spawn(func() { s.handshake(admitted, addr) })
}

// handshake has a goroutine to itself, so that the deep stack of a handshake is not
// kept for as long as the connection.
func (s *Server) handshake(raw *limitedConn, addr netip.Addr) {
	ctx, cancel := context.WithTimeout(s.stopped, handshakeTimeout)
	defer cancel()
	conn := tls.Server(raw, s.tls)
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = raw.Close()
		return
	}
	raw.handshakeDone()
	s.Attach(conn, host.Caller{Addr: addr, Key: string(trust.PlayerKey(conn.ConnectionState()))})
}

// Package sshd shows the client to people who have only ssh.
//
// Each connection gets one session, and that session gets a screen of package ui, which
// plays through a pipe to the game's server as any other client would. Nothing else that
// SSH can do is switched on, and no process is ever started.
package sshd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/server/host"
)

// retryAfter rests a listener that fails, as when the process is out of descriptors.
const retryAfter = 50 * time.Millisecond

// Options say how to serve.
type Options struct {
	HostKey gossh.Signer
	// Attach hands a connection to the game's server.
	Attach func(net.Conn, host.Caller)
	Limits Limits
	// Log may be nil.
	Log *slog.Logger
}

// A Server is listening for SSH.
type Server struct {
	options              Options
	listener             net.Listener
	handshakes, sessions *gate
	stopped              context.Context
	stop                 context.CancelCauseFunc
	running              sync.WaitGroup
}

// Start takes over a TCP listener, and serves until Close.
func Start(listener net.Listener, o Options) *Server {
	forgetOwnTerminal()
	o.Log, o.Limits = cmp.Or(o.Log, slog.New(slog.DiscardHandler)), o.Limits.WithDefaults()
	s := &Server{
		options: o, listener: listener,
		handshakes: newGate(o.Limits.Handshakes, o.Limits.PerAddress), sessions: newGate(o.Limits.Sessions, o.Limits.PerAddress),
	}
	s.stopped, s.stop = context.WithCancelCause(context.Background())
	s.running.Go(s.accept)
	return s
}

// Listen opens the port for [Start].
func Listen(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if op := new(net.OpError); errors.As(err, &op) {
		return nil, fmt.Errorf("cannot listen for SSH on %s: %w; choose another address or port", address, op.Err)
	}
	return listener, err
}

// Close gives the visitors their terminals back, tells them the reason, and returns when
// everything has stopped.
func (s *Server) Close(reason string) {
	_ = s.listener.Close()
	s.stop(errors.New(reason))
	s.running.Wait()
}

func (s *Server) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			s.options.Log.Warn("accepting an SSH connection", "error", err)
			time.Sleep(retryAfter)
			continue
		}
		addr := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
		if leave, err := s.handshakes.enter(time.Now(), addr, func() { _ = conn.Close() }); err == nil {
			s.running.Go(func() { newVisit(s, conn, addr).run(leave) })
		} else {
			_ = conn.Close()
		}
	}
}

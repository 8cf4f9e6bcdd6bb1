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
	"net/netip"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/accept"
	"github.com/snakewire/snakewire/internal/transport/bind"
	"github.com/snakewire/snakewire/internal/transport/connlimit"
)

// Options say how to serve.
type Options struct {
	HostKey gossh.Signer
	// Attach hands a connection to the game's server.
	Attach func(net.Conn, host.Caller)
	// Invite returns the addresses and key of the game's server, for a player whose connection came
	// to the given address. Its secrets are not used: players pass on only what they came with.
	Invite func(local netip.Addr) invite.Invite
	Limits Limits
	// Log may be nil.
	Log *slog.Logger
}

// A Server is listening for SSH.
type Server struct {
	options              Options
	listener             net.Listener
	handshakes, sessions limiter
	stopped              context.Context
	stop                 context.CancelCauseFunc
	running              sync.WaitGroup
}

// Start takes over a TCP listener, and serves until Close.
func Start(listener net.Listener, o Options) *Server {
	clearTerminalEnv()
	o.Log, o.Limits = cmp.Or(o.Log, slog.New(slog.DiscardHandler)), o.Limits.WithDefaults()
	s := &Server{options: o, listener: listener}
	s.handshakes.slots = connlimit.Slots{Total: o.Limits.Handshakes, PerAddress: o.Limits.PerAddress, EvictAfter: stalledAfter}
	s.sessions.slots = connlimit.Slots{Total: o.Limits.Sessions, PerAddress: o.Limits.PerAddress}
	s.stopped, s.stop = context.WithCancelCause(context.Background())
	s.running.Go(func() {
		accept.Loop(listener, s.admit, func(err error) { o.Log.Warn("accepting an SSH connection", "error", err) })
	})
	return s
}

// Listen opens the port for [Start].
func Listen(address string) (net.Listener, error) {
	listener, err := bind.TCP(address)
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen for SSH on %s: %w; choose another address or port", address, op.Err)
	}
	return listener, err
}

// Close restores the players' terminals, tells them the reason, and returns when
// everything has stopped.
func (s *Server) Close(reason string) {
	_ = s.listener.Close()
	s.stop(errors.New(reason))
	s.running.Wait()
}

func (s *Server) admit(conn net.Conn) {
	addr := accept.RemoteAddr(conn)
	release, err := s.handshakes.acquire(time.Now(), addr, conn)
	if err != nil {
		_ = conn.Close()
		return
	}
	s.running.Go(func() { newClientConn(s, conn, addr).run(release) })
}

package sshd

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// exitTimeout is the time, once the game is over, to restore the terminal and say why.
	exitTimeout = 2 * time.Second

	exitFailed = 1
	exitUsage  = 2
)

var errStalled = errors.New("the screen has stalled")

// A usageError is a mistake on ssh's command line.
type usageError struct{ error }

// A clientConn is one connection, and its one session.
type clientConn struct {
	server *Server
	conn   net.Conn
	addr   netip.Addr
	// playing ends with the game, and its cause is shown to the player.
	// connected ends when the connection has closed.
	playing, connected context.Context
	end                context.CancelCauseFunc
	disconnect         func()

	hasChannel atomic.Bool
	rtt        atomic.Int64 // a time.Duration
	// farewell is what the game's server said as it stopped, such as where the room has gone.
	farewell   atomic.Pointer[lobby.Refusal]
	opened     chan ssh.Session
	term       termState
	goroutines sync.WaitGroup
}

func newClientConn(s *Server, conn net.Conn, addr netip.Addr) *clientConn {
	c := &clientConn{server: s, addr: addr, opened: make(chan ssh.Session, 1), term: newTermState()}
	c.playing, c.end = context.WithCancelCause(s.stopped)
	connected, cancel := context.WithCancel(context.Background())
	c.connected, c.conn, c.disconnect = connected, limitInput(connected, conn), func() {
		c.end(nil)
		cancel()
		_ = conn.Close()
	}
	return c
}

// run calls handshakeDone when the connection no longer counts as a handshake.
func (c *clientConn) run(handshakeDone func()) {
	defer handshakeDone()
	defer c.goroutines.Wait()
	defer c.disconnect()
	c.spawn(func() {
		defer c.disconnect()
		c.sshServer().HandleConn(c.conn)
	})
	// Closing the connection frees whatever is blocked on it.
	c.spawn(func() {
		<-c.playing.Done()
		if wait.Sleep(c.connected, exitTimeout) {
			c.disconnect()
		}
	})
	select {
	case <-c.playing.Done():
	case <-time.After(c.server.options.Limits.Login):
	case session := <-c.opened:
		c.guard(func() { c.end(c.admit(session, handshakeDone)) })
		c.exit(session, context.Cause(c.playing))
		<-c.connected.Done() // closing first could lose the last message
	}
}

// sshServer has no handler for forwarding or subsystems, so those are refused.
func (c *clientConn) sshServer() *ssh.Server {
	return &ssh.Server{
		Version:              "snakewire",
		BannerHandler:        func(ctx ssh.Context) string { return keyDelayHint(ctx.ClientVersion()) },
		HostSigners:          []ssh.Signer{c.server.options.HostKey},
		ServerConfigCallback: func(ssh.Context) *gossh.ServerConfig { return &gossh.ServerConfig{PublicKeyCallback: acceptKey} },
		// Clients try their keys first. Those with none come to this, and are asked nothing.
		KeyboardInteractiveHandler: func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true },
		ChannelHandlers:            map[string]ssh.ChannelHandler{"session": c.openChannel},
		Handler: func(session ssh.Session) {
			c.opened <- session
			<-c.connected.Done()
		},
	}
}

func (c *clientConn) admit(session ssh.Session, handshakeDone func()) error {
	cmd, err := parseCommand(session.RawCommand())
	if err != nil {
		return usageError{err}
	}
	pty, _, ok := session.Pty()
	if !ok {
		return usageError{errors.New("the game needs a terminal: add -t")}
	}
	release, err := c.server.sessions.acquire(time.Now(), c.addr, nil)
	if err != nil {
		return err
	}
	defer release()
	handshakeDone()
	conn := session.Context().Value(ssh.ContextKeyConn).(*gossh.ServerConn)
	caller := host.Caller{Addr: c.addr}
	if conn.Permissions != nil {
		caller.Key = conn.Permissions.Extensions[keyExtension]
	}
	c.spawn(func() { c.keepAlive(conn) })
	return c.play(session, pty, caller, cmd)
}

// keepAlive measures the round trip, and detects a frozen client even while the picture is still.
func (c *clientConn) keepAlive(conn gossh.Conn) {
	for alive := true; alive; {
		sent := time.Now()
		c.withStallTimeout(func() { _, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil) }) // any answer will do
		c.rtt.Store(int64(time.Since(sent)))
		alive = wait.Sleep(c.playing, c.server.options.Limits.Stall/3)
	}
}

// withStallTimeout runs send, and drops the connection if the client blocks it for too long.
func (c *clientConn) withStallTimeout(send func()) {
	stalled := time.AfterFunc(c.server.options.Limits.Stall, func() {
		c.server.options.Log.Info("an SSH screen is dropped", "address", c.addr, "error", errStalled)
		c.disconnect()
	})
	defer stalled.Stop()
	send()
}

func (c *clientConn) exit(session ssh.Session, why error) {
	var (
		usageErr usageError
		message  string
		status   int
	)
	if farewell := c.farewell.Load(); farewell != nil && c.server.stopped.Err() != nil {
		why = *farewell
	}
	switch {
	case errors.As(why, &usageErr) && errors.Is(usageErr.error, flag.ErrHelp):
		message = usage() + "\n"
	case usageErr.error != nil:
		message, status = fmt.Sprintf("snakewire: %v\n%s\n", why, usage()), exitUsage
	case !errors.Is(why, context.Canceled):
		message, status = fmt.Sprintf("snakewire: %v\n", why), exitFailed
	}
	if _, _, raw := session.Pty(); raw {
		message = strings.ReplaceAll(message, "\n", "\r\n")
	}
	// These fail only if the player has gone.
	_, _ = io.WriteString(session.Stderr(), message)
	_ = session.Exit(status)
}

func (c *clientConn) spawn(work func()) { c.goroutines.Go(func() { c.guard(work) }) }

// guard makes a panic end only this connection.
func (c *clientConn) guard(work func()) { crash.Guard(work, c.onPanic) }

// onPanic logs the stack, and shows the player none of it.
func (c *clientConn) onPanic(err error) {
	c.server.options.Log.Error("an SSH session failed", "address", c.addr, "error", err)
	c.end(errors.New("your session met a fault in the server, which has logged it; connect again"))
}

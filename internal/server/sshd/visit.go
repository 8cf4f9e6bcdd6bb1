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
)

const (
	// farewell is the time, once a visit is over, to restore the terminal and say why.
	farewell = 2 * time.Second

	exitFailed = 1
	exitUsage  = 2
)

var errStalled = errors.New("the screen has stalled")

// A usageError is a mistake on ssh's command line.
type usageError struct{ error }

// A visit is one connection, and its one session.
type visit struct {
	server *Server
	conn   net.Conn
	addr   netip.Addr
	// over ends the game, with the cause to tell. gone follows when the connection has closed.
	over, gone context.Context
	end        context.CancelCauseFunc
	hangUp     func()

	hasChannel atomic.Bool
	rtt        atomic.Int64 // a time.Duration
	opened     chan ssh.Session
	wishes     wishes
	working    sync.WaitGroup
}

func newVisit(s *Server, conn net.Conn, addr netip.Addr) *visit {
	v := &visit{server: s, addr: addr, opened: make(chan ssh.Session, 1), wishes: newWishes()}
	v.over, v.end = context.WithCancelCause(s.stopped)
	gone, cancel := context.WithCancel(context.Background())
	v.gone, v.conn, v.hangUp = gone, meter(gone, conn), func() {
		v.end(nil)
		cancel()
		_ = conn.Close()
	}
	return v
}

// run calls shaken when the connection no longer counts as a handshake.
func (v *visit) run(shaken func()) {
	defer shaken()
	defer v.working.Wait()
	defer v.hangUp()
	v.spawn(func() {
		defer v.hangUp()
		v.protocol().HandleConn(v.conn)
	})
	// Closing the connection frees whatever is blocked on it.
	v.spawn(func() {
		<-v.over.Done()
		select {
		case <-v.gone.Done():
		case <-time.After(farewell):
			v.hangUp()
		}
	})
	select {
	case <-v.over.Done():
	case <-time.After(v.server.options.Limits.Login):
	case session := <-v.opened:
		v.guard(func() { v.end(v.admit(session, shaken)) })
		v.sayGoodbye(session, context.Cause(v.over))
		<-v.gone.Done() // closing first could lose the last words
	}
}

// protocol has no handler for forwarding or subsystems, so those are refused.
func (v *visit) protocol() *ssh.Server {
	return &ssh.Server{
		Version:              "snakewire",
		HostSigners:          []ssh.Signer{v.server.options.HostKey},
		ServerConfigCallback: func(ssh.Context) *gossh.ServerConfig { return &gossh.ServerConfig{PublicKeyCallback: acceptKey} },
		// Clients try their keys first. Those with none come to this, and are asked nothing.
		KeyboardInteractiveHandler: func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true },
		ChannelHandlers:            map[string]ssh.ChannelHandler{"session": v.openChannel},
		Handler: func(session ssh.Session) {
			v.opened <- session
			<-v.gone.Done()
		},
	}
}

func (v *visit) admit(session ssh.Session, shaken func()) error {
	asked, err := parseCommand(session.RawCommand())
	if err != nil {
		return usageError{err}
	}
	pty, _, ok := session.Pty()
	if !ok {
		return usageError{errors.New("the game needs a terminal: add -t")}
	}
	leave, err := v.server.sessions.enter(time.Now(), v.addr, nil)
	if err != nil {
		return err
	}
	defer leave()
	shaken()
	conn := session.Context().Value(ssh.ContextKeyConn).(*gossh.ServerConn)
	caller := host.Caller{Addr: v.addr}
	if conn.Permissions != nil {
		caller.Key = conn.Permissions.Extensions[keyExtension]
	}
	v.spawn(func() { v.keepAlive(conn) })
	return v.play(session, pty, caller, asked)
}

// keepAlive times the link, and finds out a client that has frozen, which a still picture would not.
func (v *visit) keepAlive(conn gossh.Conn) {
	for {
		asked := time.Now()
		v.promptly(func() { _, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil) }) // any answer will do
		v.rtt.Store(int64(time.Since(asked)))
		select {
		case <-v.over.Done():
			return
		case <-time.After(v.server.options.Limits.Stall / 3):
		}
	}
}

// promptly does something that waits for the visitor, and drops one who takes too long.
func (v *visit) promptly(wait func()) {
	stalled := time.AfterFunc(v.server.options.Limits.Stall, func() {
		v.server.options.Log.Info("an SSH screen is dropped", "address", v.addr, "error", errStalled)
		v.hangUp()
	})
	defer stalled.Stop()
	wait()
}

func (v *visit) sayGoodbye(session ssh.Session, why error) {
	var (
		mistake usageError
		words   string
		status  int
	)
	switch {
	case errors.As(why, &mistake) && errors.Is(mistake.error, flag.ErrHelp):
		words = usage() + "\n"
	case mistake.error != nil:
		words, status = fmt.Sprintf("snakewire: %v\n%s\n", why, usage()), exitUsage
	case !errors.Is(why, context.Canceled):
		words, status = fmt.Sprintf("snakewire: %v\n", why), exitFailed
	}
	if _, _, raw := session.Pty(); raw {
		words = strings.ReplaceAll(words, "\n", "\r\n")
	}
	// These fail only if the visitor has gone.
	_, _ = io.WriteString(session.Stderr(), words)
	_ = session.Exit(status)
}

func (v *visit) spawn(work func()) { v.working.Go(func() { v.guard(work) }) }

// guard makes a panic end this visit alone.
func (v *visit) guard(work func()) { crash.Guard(work, v.crash) }

// crash keeps the stack for the log.
func (v *visit) crash(err error) {
	v.server.options.Log.Error("an SSH session failed", "address", v.addr, "error", err)
	v.end(errors.New("your session met a fault in the server, which has logged it; connect again"))
}

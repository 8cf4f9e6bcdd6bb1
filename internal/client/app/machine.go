// Package app gives the client what a player's own machine has: its files, its key, its
// network, and a server inside the program for offline and LAN games.
package app

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"sync"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
)

// A machine opens sessions. The zero value is ready.
type machine struct {
	// Bot, if set, steers in every session.
	Bot bots.Bot
	// OnPanic, if set, gets a panic on a client's or a server's goroutine.
	OnPanic func(error)
	// OnProblem, if set, is told of trouble that does not stop play.
	OnProblem func(error)

	once  sync.Once
	key   *tls.Certificate
	known *trust.KnownServers
}

// A session is a client, with whatever has to end when it does.
type session struct {
	*client.Client
	release func()
}

// Close says goodbye.
func (s *session) Close() {
	s.Client.Close()
	s.release()
}

// userName is what a player is called until they choose a name.
func userName() string {
	name := cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
	if name == "" { // as in a container
		if account, err := user.Current(); err == nil {
			name = account.Username
		}
	}
	return cmp.Or(text.Name(name), "player")
}

// Connect visits a server as this machine's player, and checks that its key is the one it had before.
func (m *machine) Connect(ctx context.Context, call ui.Call) (*session, error) {
	return m.visit(ctx, call, func(address string) *trust.Ticket { return trust.OpenTicket(userfile.StateDir(), address, call.Name) })
}

// Peek is Connect for a visit that enters no room, and so must not take up a held seat.
func (m *machine) Peek(ctx context.Context, call ui.Call) (*session, error) {
	return m.visit(ctx, call, func(string) *trust.Ticket { return nil })
}

func (m *machine) visit(ctx context.Context, call ui.Call, openTicket func(address string) *trust.Ticket) (*session, error) {
	address, err := hostport.Parse(call.Address)
	if err != nil {
		return nil, err
	}
	m.once.Do(m.loadKeys)
	if call.Accept != nil {
		if err := m.known.Accept(address, *call.Accept); err != nil {
			return nil, err
		}
	}
	o := m.options(call, address)
	o.Certificate, o.Ticket = m.key, openTicket(address)
	o.Verify = func(f trust.Fingerprint) error { return m.known.Check(address, f) }
	return connect(ctx, o, func() {
		if o.Ticket != nil {
			o.Ticket.Close()
		}
	})
}

func (m *machine) options(call ui.Call, address string) client.Options {
	return client.Options{
		Address: address, Name: call.Name, Colour: call.Colour, Password: call.Password,
		Recorder: call.Recorder, Bot: m.Bot, OnPanic: m.OnPanic,
	}
}

// connect calls release when the session is closed, or at once if there is none.
func connect(ctx context.Context, o client.Options, release func()) (*session, error) {
	c, err := client.Connect(ctx, o)
	if err != nil {
		release()
		return nil, err
	}
	if bot, ok := o.Bot.(*webBot); ok {
		bot.session.Store(c)
	}
	return &session{c, release}, nil
}

func (m *machine) loadKeys() {
	m.known = trust.OpenKnownServers(filepath.Join(userfile.DataDir(), "known_servers"))
	if key, err := trust.PlayerCertificate(userfile.DataDir()); err == nil {
		m.key = &key
	} else {
		m.report(fmt.Errorf("playing as a guest, whose scores are not kept: %w", err))
	}
}

func (m *machine) report(err error) {
	if m.OnProblem != nil {
		m.OnProblem(err)
	}
}

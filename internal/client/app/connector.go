// Package app runs snake-client's commands. It puts together the client, the screens, the
// player's files and key, and an embedded server for offline and LAN games.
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
	"github.com/snakewire/snakewire/internal/client/hosting"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
)

// A connector opens sessions. The zero value is ready.
type connector struct {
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
	party   *hosting.Party // nil unless the game can outlive its host
	// These are set if an invite led here.
	cameBy    invite.Invite
	invitedTo *player.Join
}

// Close says goodbye. A host hands the game on first, so that its room is not seen to lose a player.
func (s *session) Close() {
	if s.party != nil {
		s.party.Close()
	}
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

// Connect connects to a server as this machine's player, and resumes a seat that it still holds.
func (c *connector) Connect(ctx context.Context, call ui.Call) (*session, error) {
	return c.connectRemote(ctx, call, true)
}

// connectRemote checks that the server's key is the one that it had before.
func (c *connector) connectRemote(ctx context.Context, call ui.Call, resume bool) (*session, error) {
	if invite.Resembles(call.Address) {
		return c.connectInvited(ctx, call, resume)
	}
	address, err := hostport.Parse(call.Address)
	if err != nil {
		return nil, err
	}
	c.once.Do(c.loadKeys)
	if call.Accept != nil {
		if err := c.known.Accept(address, *call.Accept); err != nil {
			return nil, err
		}
	}
	o := c.options(call, address)
	o.Certificate, o.Verify = c.key, func(f trust.Fingerprint) error { return c.known.Check(address, f) }
	if !resume {
		return connect(ctx, o, func() {})
	}
	o.Ticket = trust.OpenTicket(userfile.StateDir(), address, call.Name)
	return c.connectAsGuest(ctx, o)
}

func (c *connector) options(call ui.Call, address string) client.Options {
	return client.Options{
		Address: address, Name: call.Name, Colour: call.Colour, Password: call.Password,
		Recorder: call.Recorder, Bot: c.Bot, OnPanic: c.OnPanic,
	}
}

// connect calls release when the session is closed, or at once if there is none.
func connect(ctx context.Context, o client.Options, release func()) (*session, error) {
	c, err := client.Connect(ctx, o)
	if err != nil {
		release()
		return nil, err
	}
	return &session{Client: c, release: release}, nil
}

func (c *connector) loadKeys() {
	c.known = trust.OpenKnownServers(filepath.Join(userfile.DataDir(), "known_servers"))
	if key, err := trust.PlayerCertificate(userfile.DataDir()); err == nil {
		c.key = &key
	} else {
		c.report(fmt.Errorf("playing as a guest, whose scores are not kept: %w", err))
	}
}

func (c *connector) report(err error) {
	if c.OnProblem != nil {
		c.OnProblem(err)
	}
}

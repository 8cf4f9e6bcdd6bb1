package app

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/snakewire/snakewire/internal/client/hosting"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/internal/ui/shell"
)

// A hostSession is a session with a game that this player hosts.
type hostSession struct {
	*session
	*hosting.Game
}

func (h hostSession) Invite() invite.Invite { return h.Game.Invite() }
func (h hostSession) Close()                { h.session.Close() }

// Hosting implements what [shell.AsHosting] asks, since a guest may become the host, and a host a guest.
func (s *session) Hosting() (ui.Hosting, bool) {
	if s.party == nil {
		return nil, false
	}
	if g := s.party.Hosted(); g != nil {
		return hostSession{s, g}, true
	}
	return nil, false
}

// Host starts a game that others can join, and connects to it.
func (c *connector) Host(ctx context.Context, call ui.Call) (*session, error) {
	game := hosting.Options{Name: text.Name(call.Name + "'s game"), HostOptions: call.Hosting, OnProblem: c.OnProblem, OnPanic: c.OnPanic}
	g, err := hosting.Start(game)
	if err != nil {
		return nil, err
	}
	party := hosting.NewParty(call.Name, game, g)
	o := c.options(call, g.Loopback())
	o.Certificate, o.Inherits = c.Certificate(), true // without its key the host would have no score
	opened, err := remote.Connect(ctx, o, func() {})
	if err != nil {
		party.Close()
		return nil, err
	}
	return inParty(opened, party), nil
}

// invitePoll is how often a host with no screen looks whether its invite has changed.
const invitePoll = 50 * time.Millisecond

// printInvites prints the invite once the player hosts and guests can come, and again whenever a
// way in changes.
func (s *session) printInvites(ctx context.Context, roomPassword string) {
	printed := ""
	for wait.Sleep(ctx, invitePoll) {
		h, hosts := s.Hosting()
		if !hosts {
			continue
		}
		room, access := s.Overview().Room, h.Access()
		if room == nil || access.Asking {
			continue
		}
		lines := ""
		if access.Status != "" {
			lines = "snake-client: " + access.Status + "\n"
		}
		for _, command := range access.SSH {
			lines += "ssh guests: " + command + "\n"
		}
		lines += "invite: " + shell.InviteTo(h.Invite(), room, roomPassword).Word() + "\n"
		if lines != printed {
			printed = lines
			fmt.Fprint(os.Stderr, lines)
		}
	}
}

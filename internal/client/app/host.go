package app

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/snakewire/snakewire/internal/client/headless"
	"github.com/snakewire/snakewire/internal/client/hosting"
	"github.com/snakewire/snakewire/internal/client/player"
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

func (h *hostSession) Invite() invite.Invite { return h.Game.Invite() }

// Close tells the others first, so that nobody is handed a room that is about to end.
func (h *hostSession) Close() {
	h.Game.Close("the host has ended the game")
	h.session.Close()
}

// Host starts a game that others can join, and connects to it.
func (c *connector) Host(ctx context.Context, call ui.Call) (*hostSession, error) {
	g, err := hosting.Start(hosting.Options{Name: text.Name(call.Name + "'s game"), HostOptions: call.Hosting, OnProblem: c.report, OnPanic: c.OnPanic})
	if err != nil {
		return nil, err
	}
	c.once.Do(c.loadKeys)
	o := c.options(call, g.Loopback())
	o.Certificate = c.key // without which the host would have no score
	opened, err := connect(ctx, o, func() {})
	if err != nil {
		g.Close("the host could not start the game")
		return nil, err
	}
	return &hostSession{opened, g}, nil
}

// invitePoll is how often a host with no screen looks whether its invite has changed.
const invitePoll = 50 * time.Millisecond

// hostHeadless hosts a game, and plays in it with no screen.
func (c *connector) hostHeadless(ctx context.Context, start ui.Start, call ui.Call, ticks int) (player.Report, error) {
	call.Hosting = *start.Host
	h, err := c.Host(ctx, call)
	if err != nil {
		return player.Report{}, err
	}
	defer h.Close()
	printing, stop := context.WithCancel(ctx)
	defer stop()
	go h.printInvites(printing, start.Password)
	return headless.Play(ctx, h.Client, start.HostsRoom(h.Overview().Server), ticks)
}

// printInvites prints the invite once guests can come, and again whenever a way in changes.
func (h *hostSession) printInvites(ctx context.Context, roomPassword string) {
	printed := ""
	for wait.Sleep(ctx, invitePoll) {
		room, access := h.Overview().Room, h.Access()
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

// Package app runs snake-client's commands. It puts together the client, the screens, the
// player's files and key, and an embedded server for offline and LAN games.
package app

import (
	"context"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/hosting"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/ui"
)

// A connector opens sessions.
type connector struct {
	// Dialer's OnProblem must be set. It is told of all trouble that does not stop play.
	*remote.Dialer
	// Bot, if set, steers in every session. Confirmed is as in [client.Pilot].
	Bot       bots.Bot
	Confirmed bool
	// OnPanic, if set, gets a panic on a client's or a server's goroutine.
	OnPanic func(error)
}

// A session is one whose player may host the game, now or later.
type session struct {
	*remote.Session
	party *hosting.Party // nil unless the game can outlive its host
}

// Invite is the hosted game's, or else one to the server that the player is on.
func (s *session) Invite() invite.Invite {
	if h, hosts := s.Hosting(); hosts {
		return h.Invite()
	}
	return s.Session.Invite()
}

// Connect connects to a server as this machine's player, and resumes a seat that it still holds.
// If the server is a player's, the game can then outlive its host.
func (c *connector) Connect(ctx context.Context, call ui.Call) (*session, error) {
	if call.Accept != nil {
		if err := c.Accept(call.Address, *call.Accept); err != nil {
			return nil, err
		}
	}
	opened, err := c.Enter(ctx, c.options(call, call.Address))
	if err != nil {
		return nil, err
	}
	if !opened.InParty() {
		return &session{Session: opened}, nil
	}
	return inParty(opened, hosting.NewParty(call.Name, hosting.Options{OnProblem: c.OnProblem, OnPanic: c.OnPanic}, nil)), nil
}

func inParty(opened *remote.Session, party *hosting.Party) *session {
	party.Start(opened.Client)
	opened.LeaveParty = party.Close
	return &session{opened, party}
}

func (c *connector) options(call ui.Call, address string) client.Options {
	return client.Options{
		Address: address, Name: call.Name, Colour: call.Colour, Password: call.Password, Recorder: call.Recorder,
		Bot: c.Bot, Confirmed: c.Confirmed, OnProblem: c.OnProblem, OnPanic: c.OnPanic,
	}
}

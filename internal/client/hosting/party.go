package hosting

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/netproto"
)

// A Party is a [remote.Party] whose player can host it.
type Party struct {
	party  *remote.Party
	server partyServer
}

// NewParty returns the party of a guest, who starts a game with these options if they become
// an heir. With a game, it returns a new party that the player hosts there.
func NewParty(playerName string, o Options, g *Game) *Party {
	p := &Party{server: partyServer{options: o, game: g, stopAnnouncing: func() {}}}
	if g == nil {
		p.party = remote.JoinParty(playerName, &p.server, o.OnPanic)
	} else {
		p.party = remote.FoundParty(playerName, &p.server, o.OnPanic)
	}
	return p
}

// Start takes the player's session, and runs until Close.
func (p *Party) Start(c *client.Client) {
	p.server.client = c
	p.party.Start(c)
}

// Hosted returns the game while this player is the host, and otherwise nil.
func (p *Party) Hosted() *Game { return p.server.hosted.Load() }

// Close hands the game to an heir if this player is the host, or ends it if there is none.
func (p *Party) Close() {
	reason := p.party.Leave()
	p.server.stopAnnouncing()
	p.server.announcing.Wait()
	if g := p.server.game; g != nil {
		g.Close(reason)
	}
}

// A partyServer is a [remote.Server].
type partyServer struct {
	client         *client.Client
	options        Options
	game           *Game // nil until the player is a host or an heir
	hosted         atomic.Pointer[Game]
	stopAnnouncing func()
	announcing     sync.WaitGroup
}

func (s *partyServer) Listen() netproto.Standby {
	if s.game == nil {
		o := s.options
		// A guest did not ask for a server, so its troubles are not theirs.
		o.Name, o.OnProblem = s.client.Overview().Server.Name, func(error) {}
		g, err := Start(o)
		if err != nil {
			return netproto.Standby{}
		}
		s.game = g
	}
	return netproto.Standby{Port: s.game.Server.Addr().Port(), Fingerprint: s.game.Server.Fingerprint()}
}

func (s *partyServer) WithHost(f func(now time.Time, h *host.Host)) { s.game.Server.WithHost(f) }

func (s *partyServer) Announce(on bool) {
	s.stopAnnouncing()
	if !on {
		s.hosted.Store(nil)
		return
	}
	s.hosted.Store(s.game)
	ctx, stop := context.WithCancel(context.Background())
	s.stopAnnouncing = stop
	announce := func() {
		if err := s.game.Server.AnnounceOnLAN(ctx); err != nil {
			s.options.OnProblem(fmt.Errorf("others need your invite, since the game cannot be announced: %w", err))
		}
	}
	s.announcing.Go(func() { crash.Guard(announce, s.options.OnPanic) })
}

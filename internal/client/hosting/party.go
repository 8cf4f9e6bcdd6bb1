package hosting

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/party"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/netproto"
)

// A Party drives a [party.Member], so that a game outlives its host.
type Party struct {
	machine machine
	stop    context.CancelFunc

	mu     sync.Mutex
	member *party.Member
}

// NewParty returns the party of a guest, who starts a game with these options if they become
// an heir. With a game, it returns a new party that the player hosts there.
func NewParty(playerName string, o Options, g *Game) *Party {
	p := new(Party)
	m := &p.machine
	m.party, m.options, m.game, m.stopAnnouncing = p, o, g, func() {}
	m.stopped, p.stop = context.WithCancel(context.Background())
	if g == nil {
		p.member = party.New(m, playerName)
		return p
	}
	var id netproto.PartyID
	_, _ = rand.Read(id[:]) // it cannot fail
	p.member = party.Found(m, playerName, id)
	return p
}

// Start takes the player's session, and runs until Close.
func (p *Party) Start(c *client.Client) {
	p.machine.Client = c
	p.machine.spawn(func() {
		for {
			p.withMember(p.member.Step)
			if !wait.Sleep(p.machine.stopped, party.StepEvery) {
				return
			}
		}
	})
}

func (p *Party) withMember(f func(now time.Time)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f(time.Now())
}

// Hosted returns the game while this player is the host, and otherwise nil.
func (p *Party) Hosted() *Game { return p.machine.hosted.Load() }

// Close hands the game to an heir if this player is the host, or ends it if there is none.
func (p *Party) Close() {
	p.stop()
	p.machine.running.Wait()
	reason := "the host could not start the game"
	if p.machine.Client != nil {
		reason = p.member.Leave()
	}
	if g := p.machine.game; g != nil {
		g.Close(reason)
	}
}

// A machine is a [party.Machine] with real sockets.
type machine struct {
	*client.Client
	party          *Party
	options        Options
	game           *Game // nil until the player is a host or an heir
	hosted         atomic.Pointer[Game]
	stopAnnouncing func()
	stopped        context.Context
	running        sync.WaitGroup
}

func (m *machine) spawn(f func()) { m.running.Go(func() { crash.Guard(f, m.options.OnPanic) }) }

func (m *machine) Listen() netproto.Standby {
	if m.game == nil {
		o := m.options
		// A guest did not ask for a server, so its troubles are not theirs.
		o.Name, o.OnProblem = m.Overview().Server.Name, func(error) {}
		g, err := Start(o)
		if err != nil {
			return netproto.Standby{}
		}
		m.game = g
	}
	return netproto.Standby{Port: m.game.Server.Addr().Port(), Fingerprint: m.game.Server.Fingerprint()}
}

func (m *machine) WithHost(f func(now time.Time, h *host.Host)) { m.game.Server.WithHost(f) }

func (m *machine) Announce(on bool) {
	m.stopAnnouncing()
	if !on {
		m.hosted.Store(nil)
		return
	}
	m.hosted.Store(m.game)
	ctx, stop := context.WithCancel(m.stopped)
	m.stopAnnouncing = stop
	m.spawn(func() {
		if err := m.game.Server.AnnounceOnLAN(ctx); err != nil {
			m.options.OnProblem(fmt.Errorf("others need your invite, since the game cannot be announced: %w", err))
		}
	})
}

func (m *machine) Ask(to netproto.Server, question *netproto.AskHost) {
	m.spawn(func() {
		ctx, cancel := context.WithTimeout(m.stopped, party.AskTimeout)
		defer cancel()
		if status, err := client.AskHost(ctx, to, question); err == nil {
			m.party.withMember(func(now time.Time) { m.party.member.Answer(now, to, status) })
		}
	})
}

func (m *machine) PluggedIn(addr netip.Addr) bool { return lan.IsNeighbour(addr) }

// InParty reports whether a session is with a game that can outlive its host.
func InParty(c *client.Client) (in bool) {
	c.WithPlayer(func(_ time.Time, p *player.Player, _ netip.Addr) { in = p.InParty() })
	return in
}

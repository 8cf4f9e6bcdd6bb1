package remote

import (
	"context"
	"crypto/rand"
	"net/netip"
	"sync"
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

// A Server is the part of a [party.Machine] that hosts.
type Server interface {
	Listen() netproto.Standby
	WithHost(func(now time.Time, h *host.Host))
	Announce(on bool)
}

// noServer never listens, so it is asked for nothing else.
type noServer struct{ Server }

func (noServer) Listen() netproto.Standby { return netproto.Standby{} }

// A Party drives a [party.Member], so that a game outlives its host.
type Party struct {
	client  *client.Client // nil until Start
	onPanic func(error)
	stopped context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	member *party.Member
}

func newParty(onPanic func(error)) *Party {
	p := &Party{onPanic: onPanic}
	p.stopped, p.stop = context.WithCancel(context.Background())
	return p
}

// JoinParty returns the party of a guest, whose server starts if they become an heir.
func JoinParty(playerName string, s Server, onPanic func(error)) *Party {
	p := newParty(onPanic)
	p.member = party.New(machine{s, p}, playerName)
	return p
}

// FoundParty returns a new party that the player hosts.
func FoundParty(playerName string, s Server, onPanic func(error)) *Party {
	var id netproto.PartyID
	_, _ = rand.Read(id[:]) // it cannot fail
	p := newParty(onPanic)
	p.member = party.Found(machine{s, p}, playerName, id)
	return p
}

// Start takes the player's session, and runs until Leave.
func (p *Party) Start(c *client.Client) {
	p.client = c
	p.spawn(func() {
		for {
			p.withMember(p.member.Step)
			if !wait.Sleep(p.stopped, party.StepEvery) {
				return
			}
		}
	})
}

// Leave hands the game to an heir if this player is the host. It returns what to tell those
// who are still on this player's server.
func (p *Party) Leave() (reason string) {
	p.stop()
	p.running.Wait()
	if p.client == nil {
		return "the host could not start the game"
	}
	return p.member.Leave()
}

func (p *Party) spawn(f func()) { p.running.Go(func() { crash.Guard(f, p.onPanic) }) }

func (p *Party) withMember(f func(now time.Time)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f(time.Now())
}

// A machine is a [party.Machine] with real sockets.
type machine struct {
	Server
	party *Party
}

func (m machine) WithPlayer(f func(time.Time, *player.Player, netip.Addr)) {
	m.party.client.WithPlayer(f)
}

func (m machine) Ask(to netproto.Server, question *netproto.AskHost) {
	p := m.party
	p.spawn(func() {
		ctx, cancel := context.WithTimeout(p.stopped, party.AskTimeout)
		defer cancel()
		if status, err := client.AskHost(ctx, to, question); err == nil {
			p.withMember(func(now time.Time) { p.member.Answer(now, to, status) })
		}
	})
}

func (machine) PluggedIn(addr netip.Addr) bool { return lan.IsNeighbour(addr) }

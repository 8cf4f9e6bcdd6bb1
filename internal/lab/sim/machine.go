package sim

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/party"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/netproto"
)

// lanInvite is the secret of every machine's invite.
var lanInvite = invite.Secret{1}

// A Machine is a computer on a LAN whose client may come to host the party. It is a [party.Machine].
type Machine struct {
	*Client
	Member *party.Member // nil while the program is not running
	Server *Server       // nil until it is a host or an heir
	// Announcing is set while LAN lists would show its game.
	Announcing bool
	// Released has a client from before there were heirs, and Outside is in another home.
	Released, Outside bool

	profile Profile
	links   []*Link                    // to each machine that it has dialled, by index
	first   *Machine                   // the one that it was started with
	dialled map[player.ConnID]*Machine // the far end of each of the player's connections
	at      *Machine                   // the far end of the main one
	// Nothing passes until cutUntil, and until unpluggedUntil the machine knows why.
	cutUntil, unpluggedUntil time.Duration
}

// AddMachine returns a machine on which nothing runs yet.
func (w *World) AddMachine(name string, p Profile) *Machine {
	m := &Machine{Client: w.newClient(name, p), profile: p}
	m.machine = m
	w.Machines = append(w.Machines, m)
	return m
}

// Host runs the program as the host of a new party, and gives a command.
func (m *Machine) Host(first player.Command) {
	var id netproto.PartyID
	binary.BigEndian.PutUint64(id[:], m.random.Uint64())
	m.launch(party.Found(m, m.Name, id), m, first)
}

// Join runs the program as a guest of another machine, and gives a command.
func (m *Machine) Join(host *Machine, first player.Command) {
	m.launch(party.New(m, m.Name), host, first)
}

func (m *Machine) launch(member *party.Member, host *Machine, first player.Command) {
	m.Member, m.first, m.at, m.token, m.dialled = member, host, host, [16]byte{}, map[player.ConnID]*Machine{}
	m.Start()
	m.Send(first)
	var step func()
	step = func() {
		if m.Member == member {
			member.Step(m.Now())
			m.world.After(party.StepEvery, func() { m.run(step) })
		}
	}
	m.run(step)
}

// Quit ends the program as its player or a signal does.
func (m *Machine) Quit() {
	member := m.Member
	m.run(func() {
		if member == nil || member != m.Member {
			return
		}
		reason := member.Leave()
		m.Do(m.Player.Quit)
		if s := m.Server; s != nil {
			s.Do(func(now time.Time) { s.Host.Shutdown(now, reason) })
		}
		m.Kill()
	})
}

// Kill ends the program at once. The system closes its connections.
func (m *Machine) Kill() {
	m.Client.Kill()
	if s := m.Server; s != nil {
		for _, id := range slices.Sorted(maps.Keys(s.conns)) {
			s.conns[id].close()
		}
		s.Freeze(1000 * time.Hour)
	}
	m.Member, m.Server, m.Announcing = nil, nil, false
}

// Cut loses all that goes to or from other machines for a while, with no sign of it here.
func (m *Machine) Cut(d time.Duration) {
	m.cutUntil = max(m.cutUntil, m.world.now+d)
	for _, other := range m.world.Machines {
		if other != m {
			m.linkTo(other).Cut(d)
			other.linkTo(m).Cut(d)
		}
	}
}

// Unplug is Cut, on a machine that sees that its cable is out.
func (m *Machine) Unplug(d time.Duration) {
	m.unpluggedUntil = m.world.now + d
	m.Cut(d)
}

// Sleep closes the laptop for a while.
func (m *Machine) Sleep(d time.Duration, clock SleepClock) {
	m.Cut(d)
	m.sleep(d, clock)
	if m.Server != nil {
		m.Server.sleep(d, clock)
	}
	if clock == ClockStands {
		m.Do(func(time.Time) { m.Player.Woke() })
	}
}

func (m *Machine) linkTo(other *Machine) *Link {
	for len(m.links) <= other.index {
		m.links = append(m.links, nil)
	}
	if m.links[other.index] == nil {
		l := newLink(m.world, Profile{RTT: 100 * time.Microsecond})
		if other != m {
			l.Profile, l.cutUntil = m.profile, max(m.cutUntil, other.cutUntil)
		}
		m.links[other.index] = l
	}
	return m.links[other.index]
}

// addrFrom returns the machine's address as another sees it.
func (m *Machine) addrFrom(other *Machine) netip.Addr {
	if other == m {
		return netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return address(m.index, 0).Addr()
}

func (m *Machine) machineAt(to netproto.Server) *Machine {
	if to.Address == "" {
		return m.first
	}
	a := netip.MustParseAddrPort(to.Address)
	if a.Addr().IsLoopback() {
		return m
	}
	c, _ := m.world.clientAt(a)
	return c.machine
}

// connect dials another machine's server, which refuses if there is none.
func (m *Machine) connect(to *Machine, connected func(), refused func(error)) *endpoint {
	l, server := m.linkTo(to), to.Server
	if server == nil {
		refuse := func() { refused(fmt.Errorf("%s: %w", to.Name, conns.ErrRefused)) }
		l.up.segment(0, l.tcpGeneration, func() { l.down.segment(0, l.tcpGeneration, refuse) })
		return new(endpoint)
	}
	return l.dial(connected, func(e *endpoint) {
		if to.Server == server {
			server.accept(e, host.Caller{Addr: m.addrFrom(to), Key: "key of " + m.Name, Outside: m.Outside})
		} else {
			e.close()
		}
	})
}

// adjust sets the options that depend on the machine.
func (m *Machine) adjust(o *player.Options) {
	o.FollowsRedirects, o.Inherits = true, !m.Released
	if m.Outside {
		o.Password = lanInvite.Password()
	}
}

// route points the client at the server that its main connection goes to.
func (m *Machine) route() {
	if to := m.dialled[m.Player.Main()]; to != nil {
		m.at, m.Link, m.server = to, m.linkTo(to), cmp.Or(to.Server, m.server)
	}
}

// WithPlayer implements [party.Machine].
func (m *Machine) WithPlayer(f func(now time.Time, p *player.Player, server netip.Addr)) {
	m.Do(func(now time.Time) { f(now, m.Player, m.at.addrFrom(m)) })
}

// Listen implements [party.Machine].
func (m *Machine) Listen() netproto.Standby {
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], m.random.Uint64())
	h, err := host.New(epoch.Add(m.world.now), seed, host.Options{LAN: true, PlayerHosted: true, Maps: assets.Maps()})
	if err != nil {
		panic(err) // these options are fixed
	}
	h.SetInvite(lanInvite)
	m.Server = newServer(m.world, h, 0)
	return netproto.Standby{Port: netproto.Port, Fingerprint: [32]byte{byte(m.index)}}
}

// WithHost implements [party.Machine].
func (m *Machine) WithHost(f func(now time.Time, h *host.Host)) {
	m.Server.Do(func(now time.Time) { f(now, m.Server.Host) })
}

// Announce implements [party.Machine].
func (m *Machine) Announce(on bool) { m.Announcing = on }

// PluggedIn implements [party.Machine].
func (m *Machine) PluggedIn(netip.Addr) bool { return m.world.now >= m.unpluggedUntil }

// Ask implements [party.Machine].
func (m *Machine) Ask(to netproto.Server, question *netproto.AskHost) {
	member := m.Member
	answer := func(status netproto.HostStatus) { m.run(func() { member.Answer(m.Now(), to, status) }) }
	var e *endpoint
	e = m.connect(m.machineAt(to),
		func() { e.out.write(netproto.Append(nil, question)) },
		func(error) { answer(netproto.HostStatus{Role: netproto.Outsider}) })
	e.receive = func(body []byte) {
		parsed, _ := netproto.Parse(body)
		answer(*parsed.(*netproto.HostStatus))
	}
	m.world.After(party.AskTimeout, e.close)
}

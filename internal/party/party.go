// Package party lets a game that a player hosts outlive its host. It makes the decisions: who
// the heirs are, when one of them starts to serve, and which of two servers gives way. It has
// no sockets and no clock. docs/party.md has the whole story.
//
// Each client of such a game has a [Member], whose Step does one of two things:
//
//   - As the host (hosting.go) it names the heirs, and asks every other server that it has
//     heard of whether that one hosts the party too.
//   - As a guest (guest.go) it does nothing until the host is lost. Then it asks those servers
//     who the host is, and follows that one or, if it is an heir, takes over.
package party

import (
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// StepEvery is how often a driver calls [Member.Step].
	StepEvery = 50 * time.Millisecond
	// AskTimeout is how long a driver waits for an answer.
	AskTimeout = 2 * time.Second
	// longestStep is more than a busy machine delays a step. After a longer gap it was this
	// program that was away, and not the others.
	longestStep = time.Second
)

// A Machine is what a driver does for a member. Only Ask outlasts its call.
type Machine interface {
	// WithPlayer calls the player, and gives the address at which it reaches its server.
	WithPlayer(func(now time.Time, p *player.Player, server netip.Addr))
	// Listen starts a server with no rooms. It returns port 0 if it cannot.
	Listen() netproto.Standby
	// WithHost calls that server.
	WithHost(func(now time.Time, h *host.Host))
	// Announce starts or stops showing that server in LAN lists.
	Announce(on bool)
	// Ask sends a question to a server that must have the key given, and may later call
	// [Member.Answer]. If nothing listens there, or the key is another, the answer is an outsider's.
	Ask(to netproto.Server, m *netproto.AskHost)
	// PluggedIn reports whether this machine is still on the network that has an address.
	PluggedIn(netip.Addr) bool
}

// A Member is one client's part in a party.
type Member struct {
	machine Machine
	name    string
	own     *netproto.Standby // nil until this client has tried to start a server
	party   host.Party
	list    *netproto.Heirs // the latest that the player was sent
	peers   peers
	host    *peer // the one that sent the list
	search  search
	stepped time.Time
	awake   time.Time // since when the steps have come in time
	// unusable is the list that came with a will which this client could not read.
	unusable *netproto.Heirs
	// While it is the host: whether it has guests, and a server that it is to give way to.
	hasGuests bool
	successor *peer
}

// New returns the member of a guest. It does nothing on a server that names no heirs.
func New(machine Machine, name string) *Member {
	return &Member{machine: machine, name: name, party: host.Party{Role: netproto.Following}}
}

// Found returns the member of the player who starts a party. It must come before that player connects.
func Found(machine Machine, name string, id netproto.PartyID) *Member {
	m := &Member{machine: machine, name: name, own: new(machine.Listen())}
	m.party = host.Party{ID: id, Role: netproto.Hosting, Host: m.self()}
	m.tellServer()
	machine.Announce(true)
	return m
}

// Hosting reports whether this client's server has the party.
func (m *Member) Hosting() bool { return m.party.Role == netproto.Hosting }

// Step does what is due.
func (m *Member) Step(now time.Time) {
	if now.Sub(m.stepped) > longestStep {
		m.awake, m.search = now, search{}
	}
	m.stepped = now
	var s player.Succession
	var server netip.Addr
	m.machine.WithPlayer(func(now time.Time, p *player.Player, at netip.Addr) { s, server = p.Succession(now), at })
	if s.Heirs != nil && s.Heirs != m.list {
		m.learn(s, server)
	}
	switch {
	case m.Hosting():
		m.stepHost(now, s)
	case m.list != nil:
		m.stepGuest(now, s)
	}
	m.tellServer()
}

// learn takes a new list of heirs, from the server at an address.
func (m *Member) learn(s player.Succession, server netip.Addr) {
	list := s.Heirs
	m.list, m.search = list, search{}
	for _, p := range m.peers {
		p.place = 0
	}
	for i, heir := range list.Heirs {
		if p := m.peers.add(heir, server); p != nil {
			p.place, p.token = i+1, transfer.HeirToken(s.Token, p.standby())
		}
	}
	m.host = m.peers.add(list.Host, server)
	if m.host == nil {
		m.list = nil
		return
	}
	m.host.token = s.Token
	if m.isSelf(m.host) {
		return
	}
	if m.Hosting() {
		m.machine.WithHost(func(now time.Time, h *host.Host) { h.StepDown(now, m.host.portable()) })
		m.machine.Announce(false)
	}
	m.party = host.Party{ID: list.Party, Role: netproto.Following, Generation: list.Generation, Host: m.host.portable()}
	if list.Place != 0 {
		m.standBy()
	}
}

// standBy starts this client's server if it has none, and tells the host where it listens.
func (m *Member) standBy() {
	if m.own == nil {
		m.own = new(m.machine.Listen())
		m.tellServer()
	}
	m.machine.WithPlayer(func(now time.Time, p *player.Player, _ netip.Addr) { p.OfferStandby(now, *m.own) })
}

func (m *Member) listening() bool { return m.own != nil && m.own.Port != 0 }

func (m *Member) tellServer() {
	if m.listening() {
		m.machine.WithHost(func(now time.Time, h *host.Host) { h.SetParty(now, m.party) })
	}
}

func (m *Member) isSelf(p *peer) bool { return m.own != nil && p.standby() == *m.own }

// self returns this client's server as it is named to others.
func (m *Member) self() netproto.Peer { return m.loopback().portable() }

// loopback returns this client's server as its own player dials it.
func (m *Member) loopback() *peer {
	return &peer{name: m.name, address: netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), m.own.Port), key: m.own.Fingerprint}
}

func (m *Member) follow(to *peer, token netproto.Token) {
	m.machine.WithPlayer(func(now time.Time, p *player.Player, _ netip.Addr) {
		p.Follow(now, netproto.Peer{Name: to.name, Server: to.server()}, token)
	})
}

// ask asks a peer who the host is, unless it was asked within the interval.
func (m *Member) ask(now time.Time, p *peer, interval time.Duration) {
	if m.isSelf(p) || now.Sub(p.asked) < interval {
		return
	}
	question := &netproto.AskHost{Party: m.party.ID}
	if m.Hosting() {
		question.Own = *m.own
	}
	p.asked = now
	m.machine.Ask(p.server(), question)
}

// Answer takes a server's answer to [Machine.Ask].
func (m *Member) Answer(now time.Time, from netproto.Server, status netproto.HostStatus) {
	p := m.peers.find(from)
	if p == nil {
		return
	}
	p.status, p.answered, p.gone = status, now, status.Role == netproto.Outsider
	var itsHost *peer
	switch {
	case status.Role == netproto.Hosting:
		p.name, itsHost = status.Host.Name, p
	case status.Role == netproto.Following && !p.introduced:
		itsHost = m.peers.add(status.Host, p.address.Addr())
	}
	if m.Hosting() {
		m.compare(now, p)
	} else if !p.gone {
		m.search.heard(now, itsHost == m.host && !m.list.Leaving)
	}
}

// Leave hands the party to its heirs if this client hosts it. Its server should then be closed,
// for the reason that is returned.
func (m *Member) Leave() (reason string) {
	if m.Hosting() {
		m.machine.WithHost(func(now time.Time, h *host.Host) { reason = h.HandOver(now) })
	}
	if reason == "" {
		return "the host has ended the game"
	}
	m.machine.WithPlayer(func(_ time.Time, p *player.Player, _ netip.Addr) { p.Abandon(nil) })
	return reason
}

package host

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// guestLostAfter is longer than the gap between a quiet client's keep-alives.
	guestLostAfter = 2500 * time.Millisecond
	// keptAskers is more servers than a party has.
	keptAskers = 8
)

// A Party is this server's part in a game that outlives its host. Package party decides it.
type Party struct {
	ID         netproto.PartyID
	Role       netproto.Role
	Generation uint32
	// Host is this server while it is Hosting, and otherwise the one that its player follows.
	Host netproto.Peer
	// Own is the token of this server's own player, and Heirs are in the order that they inherit.
	Own   netproto.Token
	Heirs []SessionNumber
}

// party is a Party and what has been sent for it.
type party struct {
	Party
	heirs  []*heir
	asked  bool
	askers []netproto.Peer
}

// A follower is a session's part in a party.
type follower struct {
	standby *netproto.Standby // nil until its client has been asked to run a server
	// told is the latest list, and toldOn the connection that it went on.
	told   *netproto.Heirs
	toldOn ConnID
}

// A Guest is someone on the LAN who is heard from, and whose client can follow the party.
type Guest struct {
	Number SessionNumber
	// CanInherit is set for one who is in a room, unless their client has failed to run a server.
	CanInherit  bool
	SameMachine bool
}

// Guests returns them, oldest first.
func (h *Host) Guests(now time.Time) (guests []Guest) {
	for _, s := range h.sessionsByAge() {
		if s.canFollow() && s.token != h.party.Own && now.Sub(s.heard) < guestLostAfter {
			failed := s.follower.standby != nil && s.follower.standby.Port == 0
			guests = append(guests, Guest{s.number, s.room != nil && !failed, s.main.caller.Addr.IsLoopback()})
		}
	}
	return guests
}

func (s *session) canFollow() bool {
	return s.main != nil && !s.main.caller.Outside && s.features&netproto.Inheriting != 0
}

// SetParty takes the latest decisions, and tells the guests what has changed.
func (h *Host) SetParty(now time.Time, p Party) {
	if h.party == nil {
		h.party = new(party)
	}
	h.party.Party = p
	sessions, old := h.sessionsByAge(), h.party.heirs
	h.party.heirs = nil
	for _, number := range p.Heirs {
		i := slices.IndexFunc(sessions, func(s *session) bool { return s.number == number })
		if i < 0 || !sessions[i].canFollow() || sessions[i].follower.standby == nil {
			continue
		}
		next := &heir{session: sessions[i], standby: *sessions[i].follower.standby}
		if j := slices.IndexFunc(old, func(h *heir) bool { return h.session == next.session && h.standby == next.standby }); j >= 0 {
			next = old[j]
		}
		h.party.heirs = append(h.party.heirs, next)
	}
	peers := h.heirPeers()
	for _, s := range sessions {
		m, f := h.heirsFor(s, peers), &s.follower
		if s.canFollow() && (f.told == nil || f.toldOn != s.main.id || !sameHeirs(m, f.told)) {
			f.told, f.toldOn = m, s.main.id
			s.Send(now, m)
		}
	}
	h.sendWills(now)
}

func sameHeirs(a, b *netproto.Heirs) bool {
	return a.Generation == b.Generation && a.Host == b.Host && a.Place == b.Place && slices.Equal(a.Heirs, b.Heirs)
}

func (h *Host) heirPeers() (peers []netproto.Peer) {
	for _, heir := range h.party.heirs {
		if heir.main != nil {
			peers = append(peers, peerAt(heir.name, heir.main.caller.Addr, heir.standby))
		}
	}
	return peers
}

// peerAt leaves out of an address what means something only on this machine.
func peerAt(name string, addr netip.Addr, s netproto.Standby) netproto.Peer {
	address := netip.AddrPortFrom(addr.WithZone(""), s.Port).String()
	if addr.IsLoopback() {
		address = fmt.Sprint(":", s.Port)
	}
	return netproto.Peer{Name: name, Server: netproto.Server{Address: address, Fingerprint: s.Fingerprint}}
}

func (h *Host) heirsFor(s *session, peers []netproto.Peer) *netproto.Heirs {
	p := h.party
	m := &netproto.Heirs{Party: p.ID, Generation: p.Generation, Host: p.Host, Heirs: peers}
	if i := slices.IndexFunc(p.heirs, func(h *heir) bool { return h.session == s }); i >= 0 {
		m.Place = uint8(i + 1)
	} else if slices.Contains(p.Heirs, s.number) {
		m.Place = netproto.MaxHeirs // until it has said where it listens
	}
	return m
}

// answerAskHost serves a connection that asks who the host is.
func (h *Host) answerAskHost(now time.Time, c *conn, m *netproto.AskHost) {
	status := new(netproto.HostStatus)
	if p := h.party; p != nil && p.ID == m.Party && !c.caller.Outside {
		*status = netproto.HostStatus{Role: p.Role, Generation: p.Generation, HasGuests: len(h.Guests(now)) > 0, Host: p.Host}
		p.asked = true
		if m.Own.Port != 0 && len(p.askers) < keptAskers {
			p.askers = append(p.askers, netproto.Peer{Server: netproto.Server{
				Address: netip.AddrPortFrom(c.caller.Addr, m.Own.Port).String(), Fingerprint: m.Own.Fingerprint,
			}})
		}
	}
	c.send(now, status)
	c.close()
}

// TakeAskers reports whether anyone of the party has asked who the host is since the last
// call, and returns those of them who say that they host it.
func (h *Host) TakeAskers() (asked bool, hosts []netproto.Peer) {
	p := h.party
	asked, hosts = p.asked, p.askers
	p.asked, p.askers = false, nil
	return asked, hosts
}

// standsBy says why a server that does not host its party takes no session.
func (h *Host) standsBy(c Caller) error {
	switch p := h.party; {
	case p == nil || p.Role == netproto.Hosting:
		return nil
	case p.Role == netproto.Following && !c.Outside:
		return whereItWent(p.Host, c)
	}
	return refuse(lobby.ShuttingDown, "no game is hosted here now")
}

// whereItWent tells someone who cannot follow the party where it is.
func whereItWent(host netproto.Peer, to Caller) lobby.Refusal {
	where := host.Address
	if port, sameMachine := strings.CutPrefix(where, ":"); sameMachine {
		where = "port " + port + " of the same machine"
	}
	if to.Outside {
		return refuse(lobby.ShuttingDown, "the game has moved to %s, who hosts it at %s on their own network; ask them for an invite", host.Name, where)
	}
	return refuse(lobby.ShuttingDown, "the game has moved to %s, who hosts it at %s; connect there to play on", host.Name, where)
}

// HandOver leaves the party to its heirs, from this very tick. It returns where the game has
// gone, in words, or "" if there is no heir.
func (h *Host) HandOver(now time.Time) string {
	h.SetParty(now, h.party.Party) // which passes over an heir who has just gone
	if len(h.party.heirs) == 0 {
		return ""
	}
	for _, r := range h.directory.rooms {
		r.SendLobby(now)
		if r.Match != nil {
			r.Match.Flush(now)
		}
	}
	for _, heir := range h.party.heirs {
		heir.sendWill(now)
	}
	h.sendAway(now, h.heirPeers())
	return whereItWent(h.party.Host, Caller{}).Text
}

// StepDown drops the rooms, and sends everyone to another server of the party.
func (h *Host) StepDown(now time.Time, winner netproto.Peer) {
	h.party.Heirs, h.party.heirs = nil, nil
	h.sendAway(now, []netproto.Peer{winner})
}

func (h *Host) sendAway(now time.Time, to []netproto.Peer) {
	for _, r := range h.roomsByName() {
		r.dissolve(now)
	}
	for _, s := range h.sessionsByAge() {
		why := lobby.Refusal{Text: "sent to " + to[0].Address}
		if s.canFollow() {
			m := h.heirsFor(s, to)
			m.Leaving = true
			s.Send(now, m)
		} else if s.main != nil {
			why = whereItWent(to[0], s.main.caller)
		}
		s.end(now, why)
	}
	h.party.Role, h.party.Host, h.party.Heirs, h.party.heirs = netproto.Following, to[0], nil, nil
}

package party

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// rivalsAskedEvery is how often a host asks the servers that are not its heirs.
	rivalsAskedEvery = time.Second
	// convincedAfter is how long an earlier generation must keep its guests to win by them. A
	// host that wakes from sleep believes for a moment that it still has its own.
	convincedAfter = 3 * time.Second
)

func (m *Member) stepHost(now time.Time, s player.Succession) {
	if m.party.Own == (netproto.Token{}) {
		m.party.Own = s.Token
	}
	atHome := s.Heirs == nil || m.isSelf(m.host)
	if !atHome && !s.Following {
		m.follow(m.loopback(), m.party.Own)
	}
	var guests []host.Guest
	var rivals []netproto.Peer
	m.machine.WithHost(func(now time.Time, h *host.Host) {
		h.SetParty(now, m.party)
		guests = h.Guests(now)
		_, rivals = h.TakeAskers()
	})
	m.hasGuests = len(guests) > 0
	if m.party.Own != (netproto.Token{}) {
		m.party.Heirs = chooseHeirs(m.party.Heirs, guests)
	}
	m.peers = slices.DeleteFunc(m.peers, func(p *peer) bool { return p.gone })
	for _, rival := range rivals {
		m.peers.introduce(rival)
	}
	for _, p := range m.peers {
		if p.place == 0 {
			m.ask(now, p, rivalsAskedEvery)
		}
	}
	if to := m.successor; to != nil && !s.Following && s.Heirs != nil {
		m.follow(to, to.token) // the server steps down once the player is welcomed there
	}
	m.successor = nil
}

// chooseHeirs keeps the heirs who are still there, and fills up with those who came first.
// Guests on the host's own machine come last, since they sleep when it does.
func chooseHeirs(heirs []host.SessionNumber, guests []host.Guest) (next []host.SessionNumber) {
	order := func(g host.Guest) int {
		place := slices.Index(heirs, g.Number)
		if place < 0 {
			place = len(heirs)
		}
		if g.SameMachine {
			place += len(heirs) + 1
		}
		return place
	}
	guests = slices.DeleteFunc(guests, func(g host.Guest) bool { return !g.CanInherit })
	slices.SortStableFunc(guests, func(a, b host.Guest) int { return cmp.Compare(order(a), order(b)) })
	for _, g := range guests[:min(len(guests), netproto.MaxHeirs)] {
		next = append(next, g.Number)
	}
	return next
}

// A claim is what one server has to show against another of the same party.
type claim struct {
	hasGuests  bool
	generation uint32
	server     netproto.Standby
}

func (p *peer) claim() claim { return claim{p.status.HasGuests, p.status.Generation, p.standby()} }

// beats orders any two servers. One that is alone gives way to one that has guests, so that
// whoever was cut off takes nobody along. Otherwise the later generation wins.
func (a claim) beats(b claim) bool {
	if a.hasGuests != b.hasGuests {
		return a.hasGuests
	}
	return cmp.Or(
		cmp.Compare(a.generation, b.generation),
		bytes.Compare(a.server.Fingerprint[:], b.server.Fingerprint[:]),
		cmp.Compare(a.server.Port, b.server.Port),
	) > 0
}

// compare decides, by a peer's latest answer, whether this server gives way to it. Guests are
// never given to a peer that nobody else has vouched for.
func (m *Member) compare(now time.Time, p *peer) {
	own := claim{m.hasGuests, m.party.Generation, *m.own}
	if p.status.Role != netproto.Hosting || !p.claim().beats(own) || p.introduced && m.hasGuests {
		p.winningSince = time.Time{}
		return
	}
	p.winningSince = cmp.Or(p.winningSince, now)
	if p.status.Generation >= own.generation || now.Sub(p.winningSince) >= convincedAfter {
		m.successor = p
	}
}

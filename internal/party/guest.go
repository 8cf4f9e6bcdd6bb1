package party

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// lostAfter is the silence at which the search begins: two keep-alives.
	lostAfter = 2 * time.Second
	// A search asks each server every askEvery, and believes an answer for answerLasts.
	askEvery, answerLasts = 250 * time.Millisecond, time.Second
	// hostGetsToAnswer is how long the host has once another guest has been heard, which shows
	// that this machine's own link works.
	hostGetsToAnswer = 1200 * time.Millisecond
	// aloneAfter is how long an heir searches before it serves with nobody else heard.
	aloneAfter = 2500 * time.Millisecond
	// The second heir waits secondWaits longer than the first, and secondDefers while that one answers.
	secondWaits, secondDefers = 500 * time.Millisecond, 2500 * time.Millisecond
	// playersCome is how long a room waits for its players on the new server.
	playersCome = time.Second
	// A match goes on after a lead-in, which is longer when the pause came unannounced.
	leadInAfterQuit, leadInAfterLoss = 500 * time.Millisecond, 1500 * time.Millisecond
)

// A search is a guest's look for the host that it has lost.
type search struct {
	// began is put forward whenever the host turns out to be alive.
	began time.Time
	// contact is when another of the party was first heard since then.
	contact time.Time
}

// heard takes a sign of life from another of the party, who may vouch for the host or be it.
func (s *search) heard(now time.Time, hostIsAlive bool) {
	if hostIsAlive {
		*s = search{began: now}
	} else {
		s.contact = cmp.Or(s.contact, now)
	}
}

// contactFor reports whether the link has been known to work, with no sign of the host, for so long.
func (s *search) contactFor(now time.Time, d time.Duration) bool {
	return !s.contact.IsZero() && now.Sub(s.contact) >= d
}

func (m *Member) stepGuest(now time.Time, s player.Succession) {
	asked := false
	if m.listening() {
		m.machine.WithHost(func(_ time.Time, h *host.Host) { asked, _ = h.TakeAskers() })
	}
	if s.Gone == nil && min(s.Silence, now.Sub(m.awake)) < lostAfter {
		m.party.Role, m.search = netproto.Following, search{}
		return
	}
	m.party.Role, m.search.began = netproto.Searching, cmp.Or(m.search.began, now)
	if asked {
		m.search.heard(now, false)
	}
	for _, p := range m.peers {
		m.ask(now, p, askEvery)
	}
	switch best := m.bestHost(now); {
	case s.Following:
	case best == m.host && s.Gone == nil: // the player reconnects by itself
	case best == m.host, best != nil && (best.status.HasGuests || m.list.Leaving || m.search.contactFor(now, hostGetsToAnswer)):
		best.answered = time.Time{} // so that a refusal is not followed by a dial at every step
		m.follow(best, best.token)
	case best != nil:
	case s.Will != nil && m.listening() && s.Heirs != m.unusable:
		if m.mayServe(now) {
			m.serve(s)
		}
	case s.Gone != nil && !slices.ContainsFunc(m.peers, func(p *peer) bool { return !p.gone && !m.isSelf(p) }):
		m.machine.WithPlayer(func(_ time.Time, p *player.Player, _ netip.Addr) { p.Abandon(s.Gone) })
	}
}

func (p *peer) says(now time.Time, role netproto.Role) bool {
	return p.status.Role == role && now.Sub(p.answered) < answerLasts
}

// bestHost returns the server with the best claim, of those that say that they host the party.
func (m *Member) bestHost(now time.Time) (best *peer) {
	for _, p := range m.peers {
		if p.says(now, netproto.Hosting) && !p.introduced && (best == nil || p.claim().beats(best.claim())) {
			best = p
		}
	}
	return best
}

// mayServe reports whether an heir has waited long enough for the host, and for the heir before it.
func (m *Member) mayServe(now time.Time) bool {
	var wait time.Duration
	if m.list.Place > 1 {
		wait = secondWaits
		if slices.ContainsFunc(m.peers, func(p *peer) bool { return p.place == 1 && !p.gone && now.Sub(p.answered) < answerLasts }) {
			wait = secondDefers
		}
	}
	switch searched := now.Sub(m.search.began); {
	case !m.machine.PluggedIn(m.host.address.Addr()):
		m.search = search{began: now}
		return false
	case m.list.Leaving:
		return searched >= 2*wait
	case m.search.contact.IsZero():
		return searched >= aloneAfter+wait
	}
	return m.search.contactFor(now, hostGetsToAnswer+wait)
}

// serve starts the party's next generation from the will and the player's own board.
func (m *Member) serve(s player.Succession) {
	i := host.Inheritance{Will: s.Will, Own: transfer.HeirToken(s.Token, *m.own), Wait: playersCome, LeadIn: leadInAfterLoss}
	if m.list.Leaving {
		i.LeadIn = leadInAfterQuit
	}
	m.machine.WithPlayer(func(_ time.Time, p *player.Player, _ netip.Addr) { i.State, i.Match = p.Confirmed() })
	var err error
	m.machine.WithHost(func(now time.Time, h *host.Host) { err = h.Inherit(now, i) })
	if err != nil {
		m.unusable = s.Heirs
		return
	}
	m.party = host.Party{ID: m.party.ID, Role: netproto.Hosting, Generation: m.list.Generation + uint32(m.list.Place), Host: m.self(), Own: i.Own}
	for _, p := range m.peers {
		p.winningSince = time.Time{}
	}
	m.tellServer()
	m.follow(m.loopback(), i.Own)
	m.machine.Announce(true)
}

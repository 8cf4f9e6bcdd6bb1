package lan

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"
)

const (
	// expireAfter lets three rounds of queries in a row go missing, as on Wi-Fi they do.
	expireAfter = 4500 * time.Millisecond

	// A game answers from about three addresses, so these fit 64 games on one machine and some
	// 300 in all, and one machine cannot crowd out the rest.
	maxEndpointsPerSender = 64
	maxEndpoints          = 1024
)

// A listing turns answers into one row for each game.
type listing struct {
	asked     map[nonce]time.Time
	endpoints map[netip.AddrPort]*endpoint
	// sourceFor asks the routing table which of this machine's addresses it would dial from.
	sourceFor func(netip.AddrPort) netip.Addr
}

// An endpoint is a game at one of its addresses.
type endpoint struct {
	answer   answer
	sender   netip.Addr
	rank     int
	lastSeen time.Time
	// routed is when it was last seen on the link that a connection to it would take. That
	// is another link if a VPN, a container or a second adapter claims the same subnet.
	routed time.Time
	// rtts are the latest round trips. Wi-Fi holds broadcasts back for its next beacon and
	// a first answer waits for ARP, so only the shortest says what play will be like.
	rtts []time.Duration
}

const maxRTTs = 16

func newListing(sourceFor func(netip.AddrPort) netip.Addr) *listing {
	return &listing{asked: map[nonce]time.Time{}, endpoints: map[netip.AddrPort]*endpoint{}, sourceFor: sourceFor}
}

// ask returns a query that is about to be sent.
func (l *listing) ask(now time.Time, n nonce) []byte {
	maps.DeleteFunc(l.asked, func(_ nonce, at time.Time) bool { return now.Sub(at) > expireAfter })
	l.asked[n] = now
	return encodeQuery(n)
}

// receive takes a datagram that came in on a link, of which local are the networks.
func (l *listing) receive(now time.Time, local networks, from netip.Addr, data []byte) {
	a, ok := parseAnswer(data)
	asked, ours := l.asked[a.nonce]
	if _, near := local.find(from); !ok || !ours || !near {
		return
	}
	addr := a.listen.Addr()
	if addr.IsUnspecified() {
		addr = from
	}
	// An answer can only point to a neighbour on its own link. That keeps out addresses that
	// would not work from here, and those of this machine's loopback and other links.
	n, ok := local.find(addr)
	if !ok {
		return
	}
	address := netip.AddrPortFrom(n.link.withZone(addr), a.listen.Port())
	e := l.endpoints[address]
	if e == nil {
		if !l.hasRoomFor(from) {
			return
		}
		e = &endpoint{sender: from}
		l.endpoints[address] = e
	}
	e.answer, e.rank, e.lastSeen = a, n.rank(), now
	source := l.sourceFor(address).WithZone("")
	if slices.ContainsFunc(local, func(n network) bool { return n.prefix.Addr() == source }) {
		e.routed = now
	}
	e.rtts = append(e.rtts[max(0, len(e.rtts)-maxRTTs+1):], now.Sub(asked))
}

func (l *listing) hasRoomFor(sender netip.Addr) bool {
	count := 0
	for _, e := range l.endpoints {
		if e.sender == sender {
			count++
		}
	}
	return count < maxEndpointsPerSender && len(l.endpoints) < maxEndpoints
}

// games forgets what has gone silent and returns the rest, each at its best address, in an
// order that keeps rows still.
func (l *listing) games(now time.Time) []Game {
	maps.DeleteFunc(l.endpoints, func(_ netip.AddrPort, e *endpoint) bool { return now.Sub(e.lastSeen) > expireAfter })
	rank := func(address netip.AddrPort) int {
		e := l.endpoints[address]
		if now.Sub(e.routed) > expireAfter {
			return e.rank + worstRank + 1
		}
		return e.rank
	}
	bestFirst := slices.SortedFunc(maps.Keys(l.endpoints), func(a, b netip.AddrPort) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.Compare(b))
	})
	games := []Game{}
	listed := map[serverID]bool{}
	for _, address := range bestFirst {
		if e := l.endpoints[address]; !listed[e.answer.server] {
			listed[e.answer.server] = true
			games = append(games, Game{
				Name: cmp.Or(e.answer.name, address.String()), Mode: e.answer.mode,
				Address: address.String(), Players: int(e.answer.players),
				Ping: slices.Min(e.rtts).Truncate(time.Millisecond) + time.Millisecond,
			})
		}
	}
	slices.SortStableFunc(games, func(a, b Game) int {
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return games
}

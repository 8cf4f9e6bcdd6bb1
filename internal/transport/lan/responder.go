package lan

import (
	"net/netip"
	"slices"
	"time"
)

const (
	// A browser asks up to 8 times from one address in its first second, and twice a second
	// after that. These limits fit ten browsers starting on one machine, and 200 machines.
	answersPerAddress = 80
	answersPerSecond  = 1000

	// cacheFor is how long the game's description and this machine's networks are reused.
	cacheFor = 250 * time.Millisecond
)

// A responder decides which queries a server answers, and with what.
type responder struct {
	answer  answer
	refresh func() (Game, networks)

	networks  networks
	refreshed time.Time

	second     time.Time // when the counts below began
	total      int
	perAddress map[netip.Addr]int // no larger than total
}

func newResponder(server serverID, listen netip.AddrPort, refresh func() (Game, networks)) *responder {
	return &responder{
		answer:     answer{server: server, listen: netip.AddrPortFrom(listen.Addr().Unmap(), listen.Port())},
		refresh:    refresh,
		perAddress: map[netip.Addr]int{},
	}
}

// respond returns the answer to a datagram, or nil.
func (r *responder) respond(now time.Time, from netip.Addr, data []byte) []byte {
	nonce, ok := parseQuery(data)
	if !ok {
		return nil
	}
	if now.Sub(r.refreshed) >= cacheFor {
		var game Game
		game, r.networks = r.refresh()
		r.answer.describe(game)
		r.refreshed = now
	}
	if !r.serves(from) {
		return nil
	}
	r.answer.nonce = nonce
	reply := r.answer.encode()
	if len(reply) > len(data) || !r.allow(now, from) {
		return nil
	}
	return reply
}

// serves reports whether asker is a neighbour on a link where the game can be reached.
func (r *responder) serves(asker netip.Addr) bool {
	bound := r.answer.listen.Addr()
	return slices.ContainsFunc(r.networks, func(n network) bool {
		switch {
		case !n.contains(asker) || asker.Is4() && n.prefix.Bits() < 31 && asker == broadcastOf(n.prefix):
			return false // A forged broadcast address would make every machine hear the answer.
		case bound == netip.IPv4Unspecified():
			return asker.Is4()
		case bound.IsUnspecified() || !bound.IsValid():
			return true
		}
		_, ok := r.networks.on(n.link).find(bound)
		return ok
	})
}

func (r *responder) allow(now time.Time, asker netip.Addr) bool {
	if now.Sub(r.second) >= time.Second {
		r.second, r.total = now, 0
		clear(r.perAddress)
	}
	if r.total == answersPerSecond || r.perAddress[asker] == answersPerAddress {
		return false
	}
	r.total++
	r.perAddress[asker]++
	return true
}

package lan

import (
	"net/netip"
	"slices"
	"time"
)

const (
	// A browser asks up to 8 times from one address in its first second, and twice a second
	// after that. These limits fit ten browsers starting on one host, and 200 hosts.
	answersPerAsker  = 80
	answersPerSecond = 1000

	// surveyLife is how long the game's description and the host's networks are reused.
	surveyLife = 250 * time.Millisecond
)

// A responder decides which questions a server answers, and with what.
type responder struct {
	answer answer
	survey func() (Game, networks)

	networks networks
	surveyed time.Time

	second   time.Time // when the counts below began
	total    int
	perAsker map[netip.Addr]int // no larger than total
}

func newResponder(server serverID, listen netip.AddrPort, survey func() (Game, networks)) *responder {
	return &responder{
		answer:   answer{server: server, listen: netip.AddrPortFrom(listen.Addr().Unmap(), listen.Port())},
		survey:   survey,
		perAsker: map[netip.Addr]int{},
	}
}

// respond returns the answer to a datagram, or nil.
func (r *responder) respond(now time.Time, from netip.Addr, data []byte) []byte {
	nonce, ok := parseQuestion(data)
	if !ok {
		return nil
	}
	if now.Sub(r.surveyed) >= surveyLife {
		var game Game
		game, r.networks = r.survey()
		r.answer.describe(game)
		r.surveyed = now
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
		case !n.holds(asker) || asker.Is4() && n.prefix.Bits() < 31 && asker == lastOf(n.prefix):
			return false // A forged broadcast address would make every host hear the answer.
		case bound == netip.IPv4Unspecified():
			return asker.Is4()
		case bound.IsUnspecified() || !bound.IsValid():
			return true
		}
		_, ok := r.networks.on(n.link).holding(bound)
		return ok
	})
}

func (r *responder) allow(now time.Time, asker netip.Addr) bool {
	if now.Sub(r.second) >= time.Second {
		r.second, r.total = now, 0
		clear(r.perAsker)
	}
	if r.total == answersPerSecond || r.perAsker[asker] == answersPerAsker {
		return false
	}
	r.total++
	r.perAsker[asker]++
	return true
}

package lan

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

var start = time.Unix(1e9, 0)

func responderOn(listen string) *responder {
	return newResponder(serverID{1}, netip.MustParseAddrPort(listen), func() (Game, networks) { return Game{Name: "Ada"}, laptop })
}

func TestWhoIsAnswered(t *testing.T) {
	for _, c := range []struct {
		why, listen, asker string
		want               bool
	}{
		{"a neighbour", "[::]:1", "192.168.0.9", true},
		{"a neighbour on IPv6", "[::]:1", "fe80::9%eth0", true},
		{"the host itself", "[::]:1", "127.0.0.1", true},
		{"private, but behind a router", "[::]:1", "192.168.2.9", false},
		{"the internet", "[::]:1", "203.0.113.9", false},
		{"the internet on IPv6", "[::]:1", "2001:db8::9", false},
		{"a broadcast address", "[::]:1", "192.168.1.255", false},
		{"a game without IPv6", "0.0.0.0:1", "fe80::9%eth0", false},
		{"a game without IPv6, asked on IPv4", "0.0.0.0:1", "192.168.1.9", true},
		{"a game on loopback", "127.0.0.1:1", "192.168.1.9", false},
		{"a game on loopback, asked there", "[::1]:1", "127.0.0.1", true},
		{"a game on another link", "172.17.0.1:1", "192.168.1.9", false},
		{"a game on another link's zone", "[fe80::a%5]:1", "fe80::9%eth0", false},
		{"a game on this link's other family", "[fd00::1]:1", "192.168.1.9", true},
	} {
		reply := responderOn(c.listen).respond(start, ip(c.asker), encodeQuery(nonce{}))
		assert.Equal(t, c.want, reply != nil, c.why)
	}
}

func TestNoAnswerIsLargerThanItsQuery(t *testing.T) {
	query := encodeQuery(nonce{})
	for n := range len(query) {
		assert.LessOrEqual(t, len(responderOn("[::]:1").respond(start, ip("192.168.1.9"), query[:n])), n)
	}
}

func TestAnswersAreRateLimited(t *testing.T) {
	r := responderOn("[::]:1")
	answered := func(now time.Time, asker netip.Addr, times int) (count int) {
		for range times {
			if r.respond(now, asker, encodeQuery(nonce{})) != nil {
				count++
			}
		}
		return count
	}
	assert.Equal(t, answersPerAddress, answered(start, ip("192.168.1.9"), 2000))
	assert.Equal(t, 8, answered(start, ip("192.168.1.10"), 8), "a flood costs only its sender")

	total := 0
	for asker, i := ip("fd00::2"), 0; i < 2000; asker, i = asker.Next(), i+1 {
		total += answered(start.Add(time.Second), asker, 1)
	}
	assert.Equal(t, answersPerSecond, total)
	assert.Len(t, r.perAddress, answersPerSecond)
}

func TestAnswersFollowTheGameAndTheLinks(t *testing.T) {
	game, all, surveys := Game{Players: 1}, laptop.on(lo), 0
	r := newResponder(serverID{1}, netip.MustParseAddrPort("[::]:1"), func() (Game, networks) { surveys++; return game, all })
	assert.Nil(t, r.respond(start, ip("192.168.1.9"), encodeQuery(nonce{})))
	game.Players, all = 2, laptop
	for range 5 {
		a, _ := parseAnswer(r.respond(start.Add(cacheFor), ip("192.168.1.9"), encodeQuery(nonce{7})))
		assert.EqualValues(t, 2, a.players)
		assert.Equal(t, nonce{7}, a.nonce)
	}
	assert.Equal(t, 2, surveys)
}

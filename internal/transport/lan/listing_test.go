package lan

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// A search is a listing on the laptop, with a virtual clock.
type search struct {
	*listing
	now   time.Time
	nonce nonce
}

func newSearch() *search {
	s := &search{now: start, listing: newListing(func(to netip.AddrPort) netip.Addr {
		n, _ := laptop.find(to.Addr())
		return n.prefix.Addr()
	})}
	s.round(0)
	return s
}

func (s *search) round(after time.Duration) {
	s.now = s.now.Add(after)
	s.nonce[0]++
	s.ask(s.now, s.nonce)
}

// answers plays a server, whose name is also its id.
func (s *search) answers(name, listen string, l link, from string) {
	a := answer{nonce: s.nonce, listen: netip.MustParseAddrPort(listen), name: name}
	copy(a.server[:], name)
	s.receive(s.now, laptop.on(l), ip(from), a.encode())
}

func (s *search) rows() (rows []string) {
	for _, g := range s.games(s.now) {
		rows = append(rows, g.Name+" "+g.Address)
	}
	return rows
}

func TestOneRowForEachServerAtItsBestAddress(t *testing.T) {
	s := newSearch()
	s.answers("Bob", "[::]:7777", docker, "172.17.0.9")
	s.answers("Bob", "[::]:7777", eth, "fe80::9%eth0")
	s.answers("Bob", "[::]:7777", eth, "192.168.1.9")
	s.answers("ada", "[::]:7778", eth, "192.168.1.9")
	s.answers("Cy", "[fe80::7]:7777", eth, "192.168.1.7")
	assert.Equal(t, []string{"ada 192.168.1.9:7778", "Bob 192.168.1.9:7777", "Cy [fe80::7%eth0]:7777"}, s.rows())
}

func TestAnAddressThatAVPNClaimsIsTheLastResort(t *testing.T) {
	s := newSearch()
	s.sourceFor = func(to netip.AddrPort) netip.Addr {
		if to.Addr().Is4() {
			return ip("10.8.0.2")
		}
		return ip("fe80::1%eth0")
	}
	s.answers("ada", "[::]:1", eth, "192.168.1.9")
	assert.Equal(t, []string{"ada 192.168.1.9:1"}, s.rows())
	s.answers("ada", "[::]:1", eth, "fe80::9%eth0")
	assert.Equal(t, []string{"ada [fe80::9%eth0]:1"}, s.rows())
}

func TestWhatGoesSilentIsDropped(t *testing.T) {
	s := newSearch()
	s.answers("ada", "[::]:1", eth, "192.168.1.8")
	s.answers("bob", "[::]:1", eth, "192.168.1.9")
	s.round(4 * time.Second)
	s.answers("bob", "[::]:1", eth, "fd00::9")
	assert.Equal(t, []string{"ada 192.168.1.8:1", "bob 192.168.1.9:1"}, s.rows())
	s.round(time.Second)
	assert.Equal(t, []string{"bob [fd00::9]:1"}, s.rows())
	assert.Len(t, s.asked, 2)
}

func TestARestartedServerReplacesItsRow(t *testing.T) {
	s := newSearch()
	s.answers("old", "[::]:1", eth, "192.168.1.9")
	s.answers("new", "[::]:1", eth, "192.168.1.9")
	assert.Equal(t, []string{"new 192.168.1.9:1"}, s.rows())
}

func TestPingIsTheShortestRecentTrip(t *testing.T) {
	s := newSearch()
	ping := func(trip time.Duration) time.Duration {
		s.round(time.Second)
		s.now = s.now.Add(trip)
		s.answers("ada", "[::]:1", eth, "192.168.1.9")
		return s.games(s.now)[0].Ping
	}
	assert.Equal(t, 3*time.Millisecond, ping(2500*time.Microsecond))
	for range maxRTTs - 1 {
		assert.Equal(t, 3*time.Millisecond, ping(39500*time.Microsecond))
	}
	assert.Equal(t, 40*time.Millisecond, ping(39500*time.Microsecond))
}

func TestAnswersThatWouldMisleadAreIgnored(t *testing.T) {
	s := newSearch()
	for _, listen := range []string{"127.0.0.1:22", "[::1]:22", "172.17.0.2:1", "203.0.113.9:1", "[fd99::1]:1", "[ff02::1]:1", "[::]:0"} {
		s.answers("away", listen, eth, "192.168.1.9")
	}
	s.answers("far", "192.168.1.9:1", eth, "203.0.113.9")
	s.nonce[1]++
	s.answers("unasked", "[::]:1", eth, "192.168.1.9")
	assert.Empty(t, s.rows())
}

func TestNamesAreSafeToPrint(t *testing.T) {
	s := newSearch()
	s.answers("a\x1b[2J\u202eb", "[::]:1", eth, "192.168.1.9")
	s.answers("\x07", "[::]:2", eth, "192.168.1.9")
	assert.Equal(t, []string{"192.168.1.9:2 192.168.1.9:2", "a[2Jb 192.168.1.9:1"}, s.rows())
}

func TestAFloodIsBoundedAndCrowdsNobodyOut(t *testing.T) {
	s := newSearch()
	for i := 1; i <= 1500; i++ {
		s.answers(fmt.Sprint("z", i), fmt.Sprint("[::]:", i), eth, "192.168.1.66")
	}
	s.answers("ada", "[::]:1", eth, "192.168.1.9")
	assert.Len(t, s.rows(), maxEndpointsPerSender+1)
	for i := 1; i <= 1100; i++ {
		s.answers(fmt.Sprint("y", i), "[::]:1", eth, fmt.Sprint("fd00::", i))
	}
	assert.Len(t, s.rows(), maxEndpoints)
	assert.Equal(t, "ada 192.168.1.9:1", s.rows()[0])
}

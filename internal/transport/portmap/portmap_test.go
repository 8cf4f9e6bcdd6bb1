package portmap

import (
	"context"
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is never used up in a test that passes.
const patience = 20 * time.Second

var (
	game      = Ports{Game: 7777}
	neighbour = mapping{client: "192.168.1.99", port: 7777}
	once      = timing{search: patience, attempt: patience, renew: time.Hour, remove: patience}
	often     = timing{search: patience, attempt: patience, renew: 5 * time.Millisecond, remove: patience}
)

// A running mapper has only the network that the test gives it. No test calls Run or surveyNetwork.
type running struct {
	t       *testing.T
	first   Status
	reports chan Status
	stop    func()
}

func startOn(t *testing.T, survey func() network, ports Ports, timing timing) *running {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	r := &running{t: t, reports: make(chan Status, 100), stop: func() { cancel(); <-done }}
	t.Cleanup(r.stop)
	go func() {
		defer close(done)
		m := mapper{ports: ports, survey: survey, timing: timing}
		m.run(ctx, func(s Status) { r.reports <- s })
	}()
	r.first = r.next()
	require.Equal(t, Searching, r.first.State)
	return r
}

func (f *fakeRouter) network() network { return network{ipv4: loopback, routes: []route{f.route}} }

func (r *running) next() Status {
	r.t.Helper()
	select {
	case s := <-r.reports:
		return s
	case <-time.After(patience):
		require.FailNow(r.t, "nothing was reported")
		return Status{}
	}
}

func (r *running) open() Status {
	r.t.Helper()
	s := r.next()
	require.Equal(r.t, Open, s.State, s.Detail)
	return s
}

func (f *fakeRouter) awaitAdds(t *testing.T, more int) {
	var want int
	f.change(func() { want = f.adds + more })
	require.Eventually(t, func() (ok bool) {
		f.change(func() { ok = f.adds >= want })
		return ok
	}, patience, time.Millisecond)
}

func both(outside uint16) []string {
	return []string{fmt.Sprintf("TCP %d>7777", outside), fmt.Sprintf("UDP %d>7777", outside)}
}

func eachMethod(t *testing.T, test func(*testing.T, *fakeRouter, Method)) {
	for _, method := range []Method{UPnP, NATPMP} {
		t.Run(string(method), func(t *testing.T) { test(t, newFakeRouter(t, method), method) })
	}
}

func TestPortsAreMappedAndThenRemoved(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, method Method) {
		r := startOn(t, f.network, Ports{Game: 7777, SSH: 2222}, once)
		assert.Equal(t, Status{
			State: Open, Method: method, Local: loopback, Router: loopback,
			Public: netip.MustParseAddrPort("203.0.113.7:7777"), SSH: netip.MustParseAddrPort("203.0.113.7:2222"),
		}, r.next())
		assert.Equal(t, []string{"TCP 2222>2222", "TCP 7777>7777", "UDP 7777>7777"}, f.mappings())
		f.change(func() { assert.Equal(t, 600, f.table[slot{udp, 7777}].lease) })
		r.stop()
		assert.Empty(t, f.mappings())
	})
}

func TestATakenPortMovesTCPAndUDPTogether(t *testing.T) {
	for _, taken := range []protocol{tcp, udp} {
		t.Run(string(taken), func(t *testing.T) {
			eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
				f.change(func() { f.table[slot{taken, 7777}] = neighbour })
				r := startOn(t, f.network, game, once)
				s := r.open()
				assert.NotEqual(t, uint16(7777), s.Public.Port())
				assert.False(t, s.TCPOnly)
				assert.Equal(t, both(s.Public.Port()), f.mappings())
				r.stop()
				f.change(func() { assert.Equal(t, map[slot]mapping{{taken, 7777}: neighbour}, f.table) })
				assert.Equal(t, s, startOn(t, f.network, game, once).next(), "the next run gets the same port")
			})
		})
	}
}

func TestARouterThatNeverGrantsOnePortForBothMapsTCP(t *testing.T) {
	f := newFakeRouter(t, NATPMP)
	f.change(func() {
		f.grant = func(s slot) uint16 { return map[protocol]uint16{tcp: s.port, udp: 50000}[s.protocol] }
	})
	r := startOn(t, f.network, game, often)
	s := r.open()
	assert.True(t, s.TCPOnly)
	f.awaitAdds(t, 6)
	assert.Empty(t, r.reports, "renewals keep the port")

	f.change(func() { f.grant = nil })
	s.TCPOnly = false
	assert.Equal(t, s, r.next())
	assert.Equal(t, both(s.Public.Port()), f.mappings())
}

func TestTheGameOpensWithoutSSH(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		f.change(func() { f.refuse = func(_ slot, m mapping) refusal { return map[uint16]refusal{22: 2}[m.port] } })
		assert.Zero(t, startOn(t, f.network, Ports{Game: 7777, SSH: 22}, once).open().SSH)
		assert.Equal(t, both(7777), f.mappings())
	})
}

func TestAnAddressThatIsNotPublicIsShared(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		for address, detail := range map[string]string{
			"192.168.0.2": "the router's own address, 192.168.0.2, is not public",
			"10.1.2.3":    "the router's own address, 10.1.2.3, is not public",
			"100.64.0.2":  "the router's own address, 100.64.0.2, is not public",
			"0.0.0.0":     "the router has no public address",
			"":            "the router has no public address",
		} {
			f.change(func() { f.address = address })
			s := startOn(t, f.network, game, once).next()
			assert.Equal(t, SharedAddress, s.State, address)
			assert.Equal(t, detail, s.Detail)
			assert.Zero(t, s.Public)
			assert.Empty(t, f.mappings())
		}
	})
}

func TestARefusalGivesItsCodeAndNoneOfItsText(t *testing.T) {
	for code, method := range map[refusal]Method{501: UPnP, 606: UPnP, 402: UPnP, 718: UPnP, 2: NATPMP, 4: NATPMP} {
		detail := fmt.Sprintf("%s error %d", method, int(code))
		t.Run(detail, func(t *testing.T) {
			f := newFakeRouter(t, method)
			f.change(func() { f.refuse = func(slot, mapping) refusal { return code } })
			assert.Equal(t, Status{State: Refused, Method: method, Detail: detail, Local: loopback, Router: loopback},
				startOn(t, f.network, game, once).next())
			f.change(func() { assert.LessOrEqual(t, f.adds, 2*maxTries) })
		})
	}
}

func TestOneProtocolServesWhenTheOtherRefuses(t *testing.T) {
	for _, willing := range []Method{UPnP, NATPMP} {
		t.Run(string(willing), func(t *testing.T) {
			f := newFakeRouter(t, UPnP, NATPMP)
			f.change(func() {
				f.refuse = func(_ slot, m mapping) refusal {
					if byUPnP := m.description != ""; byUPnP != (willing == UPnP) {
						return 2
					}
					return 0
				}
			})
			assert.Equal(t, willing, startOn(t, f.network, game, once).open().Method)
		})
	}
}

func TestASilentRouterIsGivenUp(t *testing.T) {
	f := newFakeRouter(t, UPnP, NATPMP)
	f.change(func() { f.silent = true })
	brief := once
	brief.search = 50 * time.Millisecond
	assert.Equal(t, Status{State: NoRouter, Local: loopback, Router: loopback}, startOn(t, f.network, game, brief).next())
}

func TestStoppingEndsASearch(t *testing.T) {
	f := newFakeRouter(t, UPnP)
	f.change(func() { f.location = "" })
	r := startOn(t, f.network, game, timing{search: time.Hour, attempt: time.Hour})
	r.stop()
	assert.Empty(t, r.reports)
}

func TestStoppingDoesNotWaitForARouterThatHangs(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		brief := once
		brief.remove = 20 * time.Millisecond
		r := startOn(t, f.network, game, brief)
		r.open()
		f.change(r.stop) // it cannot answer until stop has returned
	})
}

func TestAMappingWhoseAnswerWasLostIsRemoved(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		f.change(func() { f.loseAnswers = true })
		r := startOn(t, f.network, game, once)
		assert.Equal(t, NoRouter, r.next().State)
		assert.NotEmpty(t, f.mappings())
		r.stop()
		assert.Empty(t, f.mappings())
	})
}

func TestARouterThatForgetsGetsTheSamePortAgain(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		f.change(func() { f.table[slot{tcp, 7777}] = neighbour })
		r := startOn(t, f.network, game, often)
		port := r.open().Public.Port()
		f.change(func() { clear(f.table) })
		f.awaitAdds(t, 2)
		assert.Equal(t, both(port), f.mappings())
		assert.Empty(t, r.reports)
	})
}

func TestAPortThatIsLostInARestartIsReplaced(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		r := startOn(t, f.network, game, often)
		r.open()
		theirs := map[slot]mapping{{tcp, 7777}: neighbour, {udp, 7777}: neighbour}
		f.change(func() { f.table = map[slot]mapping{{tcp, 7777}: neighbour, {udp, 7777}: neighbour} })
		assert.Equal(t, both(r.open().Public.Port()), f.mappings())
		r.stop()
		f.change(func() { assert.Equal(t, theirs, f.table) })
	})
}

func TestANewPublicAddressIsReported(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		r := startOn(t, f.network, game, often)
		r.open()
		f.change(func() { f.address = "100.64.0.2" })
		assert.Equal(t, SharedAddress, r.next().State)
		f.change(func() { f.address = "203.0.113.99" })
		assert.Equal(t, "203.0.113.99:7777", r.open().Public.String())
	})
}

func TestARouterThatGoesAwayIsFoundAgain(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, method Method) {
		r := startOn(t, f.network, game, often)
		before := r.open()
		f.change(func() { f.upnp, f.natpmp = false, false })
		assert.Equal(t, NoRouter, r.next().State)
		f.change(func() {
			clear(f.table)
			f.upnp, f.natpmp = method != UPnP, method != NATPMP
		})
		after := r.open()
		assert.NotEqual(t, method, after.Method)
		assert.Equal(t, before.Public, after.Public)
		assert.Equal(t, both(7777), f.mappings())
	})
}

func TestAShortLeaseIsRenewedInTime(t *testing.T) {
	f := newFakeRouter(t, NATPMP)
	f.change(func() { f.maxLease = 1 })
	startOn(t, f.network, game, once).open()
	f.awaitAdds(t, 2)
}

func TestAMachineWithAPublicAddressAsksNoRouter(t *testing.T) {
	f := newFakeRouter(t, UPnP, NATPMP)
	n := f.network()
	n.ipv4 = netip.MustParseAddr("203.0.113.50")
	assert.Equal(t, Status{State: Open, Method: Direct, Public: netip.AddrPortFrom(n.ipv4, 7777), Local: n.ipv4},
		startOn(t, func() network { return n }, game, once).next())
	assert.Empty(t, f.mappings())
}

func TestIPv6IsOfferedAtOnceAndWithoutARouter(t *testing.T) {
	addr := netip.MustParseAddr("2001:db8::10")
	r := startOn(t, func() network { return network{ipv6: addr} }, game, once)
	assert.Equal(t, Status{State: Searching, IPv6: addr}, r.first)
	assert.Equal(t, Status{State: NoRouter, IPv6: addr}, r.next())
}

func TestALinkThatCannotSendStopsNoOther(t *testing.T) {
	eachMethod(t, func(t *testing.T, f *fakeRouter, _ Method) {
		broken := f.route
		broken.local = netip.IPv6Loopback() // no IPv4 socket can have it
		n := network{routes: []route{broken, f.route}}
		assert.Equal(t, loopback, startOn(t, func() network { return n }, game, once).open().Local)
	})
}

func TestIsPublic(t *testing.T) {
	for _, addr := range []string{"203.0.113.7", "100.63.255.255", "100.128.0.0", "172.32.0.1", "2001:db8::1"} {
		assert.True(t, isPublic(netip.MustParseAddr(addr)), addr)
	}
	for _, addr := range []string{
		"0.0.0.0", "0.1.2.3", "127.0.0.1", "169.254.1.1", "172.16.0.1", "100.127.255.255", "192.0.0.2", "198.18.0.1",
		"224.0.0.1", "255.255.255.255", "::1", "fe80::1", "fd00::1", "fec0::1", "2001::1", "2002:c000:204::1", "::ffff:100.64.0.2",
	} {
		assert.False(t, isPublic(netip.MustParseAddr(addr)), addr)
	}
}

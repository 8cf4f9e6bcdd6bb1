package hosting

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/transport/portmap"
)

func TestEachCauseHasItsAdvice(t *testing.T) {
	for state, cause := range map[portmap.State]string{
		portmap.NoRouter: "No router answered", portmap.Refused: "router refused", portmap.SharedAddress: "provider shares one address",
	} {
		status := portmap.Status{State: state, Detail: "the detail", Local: netip.MustParseAddr("192.168.1.10")}
		said := describeRouter(status, 7778)
		for _, want := range []string{cause, "cannot come", "a friend host", "VPN", "a server"} {
			assert.Contains(t, said, want)
		}
		assert.Equal(t, state != portmap.SharedAddress, strings.Contains(said, "port 7778 to 192.168.1.10"), said)
		assert.Equal(t, state != portmap.NoRouter, strings.Contains(said, "the detail"), said)
		status.IPv6 = netip.MustParseAddr("2001:db8::7")
		assert.Contains(t, describeRouter(status, 7778), "only IPv6")
	}
}

func TestWhatTheRouterForwardsUnderItsOwnAddressIsFromOutside(t *testing.T) {
	router := netip.MustParseAddr("127.0.0.2")
	mapped, byHand := &Game{router: portmap.Status{Router: router}}, &Game{routers: []netip.Addr{router}}
	for _, g := range []*Game{mapped, byHand} {
		assert.True(t, g.outside(router))
		assert.False(t, g.outside(router.Next()))
	}
}

func TestAPublicAddressAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		" ": "", " Example.org ": "example.org:7778", "203.0.113.9:7777": "203.0.113.9:7777", "2001:db8::7": "[2001:db8::7]:7778",
	} {
		got, err := PublicAddress(typed, 7778)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := PublicAddress("a-name-that-is-much-too-long.example.org", 7778)
	assert.ErrorContains(t, err, "give the IP address")
}

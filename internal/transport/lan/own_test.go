package lan

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhoIsANeighbour(t *testing.T) {
	home := append(networks{eth.at("2001:db8:1::10/64")}, laptop...)
	for addr, want := range map[string]bool{
		"127.0.0.1": true, "192.168.0.77": true, "2001:db8:1::20": true, "fe80::2%eth0": true, "172.17.0.2": true, "10.8.0.2": true,
		"192.168.2.77": false, "2001:db8:2::20": false, "10.8.0.3": false, "100.64.0.9": false, "203.0.113.9": false,
	} {
		assert.Equal(t, want, home.hasNeighbour(ip(addr)), addr)
	}
}

func TestOwnAddresses(t *testing.T) {
	assert.Equal(t, OwnAddrs{LAN: ip("192.168.1.1"), VPN: ip("10.8.0.2")}, laptop.own())
	assert.Equal(t, OwnAddrs{LAN: ip("fe80::a")}, laptop.on(wifi).own())
	assert.Equal(t, OwnAddrs{LAN: ip("127.0.0.1")}, laptop.on(lo).own())
}

func TestWhatMayBePublic(t *testing.T) {
	for address, want := range map[string]bool{
		"203.0.113.9:1": true, "[2001:db8::7]:1": true, "example.org:1": true,
		"192.168.1.1:1": false, "100.64.0.9:1": false, "[fd00::1]:1": false, "127.0.0.1:1": false,
	} {
		assert.Equal(t, want, MayBePublic(address), address)
	}
}

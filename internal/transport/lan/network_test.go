package lan

import (
	"fmt"
	"net"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
)

const ethernet = net.FlagBroadcast | net.FlagMulticast

var (
	lo     = link{1, "lo", net.FlagLoopback}
	docker = link{2, "docker0", ethernet}
	vpn    = link{3, "corp", net.FlagPointToPoint}
	eth    = link{4, "eth0", ethernet}
	wifi   = link{5, "Wi-Fi 2", ethernet}

	laptop = ranked([]network{
		lo.at("127.0.0.1/8"), lo.at("::1/128"), docker.at("172.17.0.1/16"), docker.at("fe80::d/64"), vpn.at("10.8.0.2/24"),
		eth.at("fe80::1/64"), eth.at("fd00::1/64"), eth.at("192.168.1.1/23"), wifi.at("fe80::a/64"),
	})

	ip = netip.MustParseAddr
)

func (l link) at(prefix string) network { return network{netip.MustParsePrefix(prefix), l} }

func TestAddressesToGiveOut(t *testing.T) {
	assert.Equal(t,
		[]string{"192.168.1.1:7777", "[fd00::1]:7777", "[fe80::a%5]:7777", "172.17.0.1:7777", "10.8.0.2:7777"},
		laptop.addresses(7777))
	assert.Equal(t, []string{"127.0.0.1:7777"}, laptop.on(lo).addresses(7777))
}

func TestWhereQueriesGo(t *testing.T) {
	for n, want := range map[network]string{
		eth.at("192.168.2.9/23"): "[192.168.3.255 255.255.255.255]",
		eth.at("169.254.7.7/16"): "[169.254.255.255 255.255.255.255]",
		eth.at("fe80::1/64"):     "[ff02::1%4]",
		lo.at("127.0.0.1/8"):     "[127.255.255.255 127.0.0.1]",
		lo.at("127.0.0.1/32"):    "[127.0.0.1]",
		eth.at("10.0.0.1/32"):    "[]",
		vpn.at("10.8.0.2/24"):    "[]",
	} {
		assert.Equal(t, want, fmt.Sprint(n.broadcastAddrs()), n.prefix)
	}
}

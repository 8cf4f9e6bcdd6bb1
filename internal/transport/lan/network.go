package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// allNodes needs no router, and no switch filters it.
var allNodes = netip.MustParseAddr("ff02::1")

// A network is one address of this machine, with the neighbours that it reaches directly.
type network struct {
	prefix netip.Prefix // its Addr is this machine's own
	link   link
}

// A link is a network interface.
type link struct {
	index int
	name  string
	flags net.Flags
}

// virtualNames begin the names that VPNs, containers and virtual machines give their links.
var virtualNames = []string{
	"docker", "br-", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vmware", "vbox", "virtualbox",
	"tun", "tap", "utun", "wg", "tailscale", "zt", "zerotier", "awdl", "llw", "bridge",
}

// virtual is a guess, so it only orders links and never rules one out.
func (l link) virtual() bool {
	name := strings.ToLower(l.name)
	return l.flags&net.FlagPointToPoint != 0 ||
		slices.ContainsFunc(virtualNames, func(start string) bool { return strings.HasPrefix(name, start) })
}

// zone avoids names that a shell would split, which Windows has.
func (l link) zone() string {
	if strings.ContainsAny(l.name, " ()*") {
		return strconv.Itoa(l.index)
	}
	return l.name
}

func needsZone(addr netip.Addr) bool { return addr.Is6() && addr.IsLinkLocalUnicast() }

// withZone returns addr as this machine must write it to reach it over l.
func (l link) withZone(addr netip.Addr) netip.Addr {
	if needsZone(addr) {
		return addr.WithZone(l.zone())
	}
	return addr
}

func (n network) contains(addr netip.Addr) bool {
	zone := addr.Zone()
	return n.prefix.Contains(addr.WithZone("")) &&
		(zone == "" || zone == n.link.name || zone == strconv.Itoa(n.link.index))
}

const worstRank = 1 + 2 + 4 + 8

// rank is lower for a network whose addresses are better to play on and to give out: real
// links before virtual ones, and on each the address that is easiest to type.
func (n network) rank() int {
	addr, rank := n.prefix.Addr(), 0
	if addr.Is6() {
		rank++
	}
	if addr.IsLinkLocalUnicast() {
		rank += 2
	}
	if n.link.virtual() {
		rank += 4
	}
	if n.link.flags&net.FlagLoopback != 0 {
		rank += 8
	}
	return rank
}

// broadcastAddrs returns the addresses that reach all of n's machines, when sent to from n's own.
func (n network) broadcastAddrs() []netip.Addr {
	addr := n.prefix.Addr()
	switch {
	case addr.Is4() && addr.IsLoopback():
		// Only Linux has a broadcast on loopback. Elsewhere one server at least is reached.
		return slices.Compact([]netip.Addr{broadcastOf(n.prefix), addr})
	case addr.Is4() && n.link.flags&net.FlagBroadcast != 0 && n.prefix.Bits() < 31:
		// The first keeps to its link on every system. The second also reaches machines that
		// were given another netmask.
		return []netip.Addr{broadcastOf(n.prefix), netip.AddrFrom4([4]byte{255, 255, 255, 255})}
	case addr.Is6() && n.link.flags&net.FlagMulticast != 0:
		return []netip.Addr{allNodes.WithZone(strconv.Itoa(n.link.index))}
	}
	return nil
}

func broadcastOf(prefix netip.Prefix) netip.Addr {
	addr := prefix.Addr().As4()
	for bit := prefix.Bits(); bit < 32; bit++ {
		addr[bit/8] |= 0x80 >> (bit % 8)
	}
	return netip.AddrFrom4(addr)
}

// networks are all of a machine's, best first.
type networks []network

func ranked(all []network) networks {
	slices.SortStableFunc(all, func(a, b network) int { return cmp.Compare(a.rank(), b.rank()) })
	return all
}

// on returns the networks of one link.
func (all networks) on(l link) networks {
	return slices.DeleteFunc(slices.Clone(all), func(n network) bool { return n.link != l })
}

// find returns the best network on which addr is a neighbour, or this machine itself.
func (all networks) find(addr netip.Addr) (network, bool) {
	for _, n := range all {
		if n.contains(addr) {
			return n, true
		}
	}
	return network{}, false
}

// addresses leaves out loopback unless there is nothing else. It does the same with
// link-local IPv6 on each link, since a guest has to put in a zone of their own.
func (all networks) addresses(port uint16) []string {
	var list []string
	for _, n := range all {
		addr := n.prefix.Addr()
		if n.link.flags&net.FlagLoopback != 0 || needsZone(addr) && (n.link.virtual() || all.on(n.link)[0] != n) {
			continue
		}
		list = append(list, netip.AddrPortFrom(n.link.withZone(addr), port).String())
	}
	if len(list) == 0 {
		return []string{"127.0.0.1:" + strconv.Itoa(int(port))}
	}
	return list
}

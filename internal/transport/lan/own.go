package lan

import (
	"net"
	"net/netip"
	"slices"
)

// sharedSpace is what providers and some VPNs use behind their own NAT (RFC 6598).
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

// IsPublic reports whether an address is one that the internet routes.
func IsPublic(addr netip.Addr) bool {
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !sharedSpace.Contains(addr)
}

// MayBePublic reports whether HOST:PORT has a public address, or a name that may stand for one.
func MayBePublic(address string) bool {
	to, err := netip.ParseAddrPort(address)
	return err != nil || IsPublic(to.Addr())
}

// IsNeighbour reports whether addr is this machine, or on a network that it is plugged into.
// A VPN's tunnel is not such a network, since strangers may share it.
func IsNeighbour(addr netip.Addr) bool {
	all, _ := localNetworks()
	return all.hasNeighbour(addr)
}

func (all networks) hasNeighbour(addr netip.Addr) bool {
	return addr.IsLoopback() || slices.ContainsFunc(all, func(n network) bool {
		return n.prefix.Addr() == addr || !n.link.tunnel() && n.contains(addr)
	})
}

func (l link) tunnel() bool { return l.flags&net.FlagPointToPoint != 0 }

// OwnAddrs are the best of this machine's addresses for each kind of guest. One that it lacks is zero.
type OwnAddrs struct {
	// LAN is never zero: with no network it is loopback.
	LAN, VPN netip.Addr
}

// Own returns this machine's addresses as they are now.
func Own() OwnAddrs {
	all, _ := localNetworks()
	return all.own()
}

func (all networks) own() OwnAddrs {
	own := OwnAddrs{LAN: netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	for _, n := range slices.Backward(all) {
		switch addr := n.prefix.Addr(); {
		case addr.IsLoopback():
		case !n.link.tunnel():
			own.LAN = addr
		case addr.IsGlobalUnicast():
			own.VPN = addr
		}
	}
	return own
}

// WithZones returns the ways in which this machine can write another's address: as it is, or
// if it is link-local IPv6, once for each link that it may be on.
func WithZones(address string) (ways []string) {
	to, err := netip.ParseAddrPort(address)
	if err != nil || !needsZone(to.Addr()) {
		return []string{address}
	}
	all, _ := localNetworks()
	for _, n := range all {
		if n.contains(to.Addr()) {
			ways = append(ways, netip.AddrPortFrom(n.link.withZone(to.Addr()), to.Port()).String())
		}
	}
	return ways
}

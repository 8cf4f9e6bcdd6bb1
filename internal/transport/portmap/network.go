package portmap

import (
	"net"
	"net/netip"
	"slices"

	"github.com/jackpal/gateway"
)

// maxRoutes is enough for a cable, Wi-Fi and VPNs. On macOS every route's gateway is listed.
const maxRoutes = 8

const ssdpPort = 1900

var ssdpGroup = netip.AddrPortFrom(netip.MustParseAddr("239.255.255.250"), ssdpPort)

// A network is what this machine knows of its ways out.
type network struct {
	ipv4, ipv6 netip.Addr // its own addresses towards the internet
	routes     []route
}

// A route is a gateway, and the way to it.
type route struct {
	gateway, local netip.Addr
	ssdp           [2]netip.AddrPort // where a UPnP search goes
}

// surveyNetwork reads the routing table, and sends nothing.
func surveyNetwork() network {
	// Any address beyond the LAN will do. These are set aside for examples.
	n := network{ipv4: sourceFor(netip.MustParseAddr("198.51.100.1"))}
	if addr := sourceFor(netip.MustParseAddr("2001:db8::1")); isPublic(addr) {
		n.ipv6 = addr
	}
	gateways, _ := gateway.DiscoverGateways() // with none, no router answers
	for _, ip := range gateways {
		addr, _ := netip.AddrFromSlice(ip)
		addr = addr.Unmap()
		if !addr.IsGlobalUnicast() {
			continue
		}
		// A firewall on this machine drops the answer to a multicast, but not to a direct search.
		r := route{addr, sourceFor(addr), [2]netip.AddrPort{ssdpGroup, netip.AddrPortFrom(addr, ssdpPort)}}
		if r.local.Is4() && !slices.Contains(n.routes, r) && len(n.routes) < maxRoutes {
			n.routes = append(n.routes, r)
		}
	}
	return n
}

// Routers returns this machine's IPv4 gateways. It sends nothing.
func Routers() (routers []netip.Addr) {
	for _, r := range surveyNetwork().routes {
		routers = append(routers, r.gateway)
	}
	return routers
}

// sourceFor returns the address from which this machine would send to addr, if it has a route.
func sourceFor(addr netip.Addr) netip.Addr {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(addr, 9)))
	if err != nil {
		return netip.Addr{}
	}
	defer func() { _ = conn.Close() }()
	return conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// unreachable are the ranges, beside the private ones, that a guest cannot dial.
	unreachable = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"), // a provider's NAT
		netip.MustParsePrefix("192.0.0.0/24"),  // DS-Lite and 464XLAT
		netip.MustParsePrefix("198.18.0.0/15"), // benchmarks, and some proxies
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/32"), // Teredo
		netip.MustParsePrefix("2002::/16"), // 6to4
	}
)

func isPublic(addr netip.Addr) bool {
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && (addr.Is4() || globalIPv6.Contains(addr)) &&
		!slices.ContainsFunc(unreachable, func(p netip.Prefix) bool { return p.Contains(addr) })
}

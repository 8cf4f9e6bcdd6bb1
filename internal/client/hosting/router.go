package hosting

import (
	"context"
	"fmt"
	"net/netip"
	"slices"

	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/portmap"
)

// mapPorts has the router forward the ports that are open now, in place of any that it
// forwarded before. It is called with the lock held.
func (g *Game) mapPorts() {
	if !g.options.Internet {
		return
	}
	ctx, cancel := context.WithCancel(g.stopped)
	ports, unmapOld, done := portmap.Ports{Game: g.Server.Addr().Port(), SSH: g.sshAddr.Port()}, g.unmap, make(chan struct{})
	g.unmap = func() {
		cancel()
		<-done
	}
	g.spawn(func() {
		defer close(done)
		if unmapOld != nil {
			unmapOld()
		}
		portmap.Run(ctx, ports, func(status portmap.Status) {
			if status.State != portmap.Searching {
				g.mu.Lock()
				defer g.mu.Unlock()
				g.router = status
			}
		})
	})
}

// outside reports whether a caller needs the invite.
func (g *Game) outside(addr netip.Addr) bool {
	g.mu.Lock()
	fromRouter, open := addr == g.router.Router || slices.Contains(g.routers, addr), g.options.Internet || g.public != ""
	g.mu.Unlock()
	// Some routers put their own address on what they forward. And a machine that has a public
	// IPv4 address shares its subnet with its provider's other customers.
	stranger := fromRouter || open && addr.Is4() && lan.IsPublic(addr)
	return stranger || !lan.IsNeighbour(addr)
}

// describeRouter says whether friends on other networks can come, and if not, why and what to do.
func describeRouter(s portmap.Status, port uint16) string {
	const otherWays = "use a VPN that you share, or use a server."
	forward := fmt.Sprintf("Let a friend host, forward TCP and UDP port %d to %v and put your public address in the invite, %s", port, s.Local, otherWays)
	only := " Friends elsewhere cannot come. "
	if s.IPv6.IsValid() {
		only = " Friends elsewhere can try only IPv6. "
	}
	switch {
	case s.State == portmap.Searching:
		return "Asking the router to let friends in…"
	case s.State == portmap.Open && s.Method == portmap.Direct:
		return "This machine has a public address. Send the invite to friends anywhere."
	case s.State == portmap.Open && s.TCPOnly:
		return "The router agreed, but only for TCP, so friends elsewhere may lag more."
	case s.State == portmap.Open:
		return "The router agreed. Send the invite to friends anywhere."
	case s.State == portmap.SharedAddress:
		return "Your provider shares one address among many homes, or you are behind two routers: " + s.Detail + "." + only + "Let a friend host, " + otherWays
	case s.State == portmap.Refused:
		return "The router refused to open a port (" + s.Detail + ")." + only + forward
	}
	return "No router answered by UPnP or NAT-PMP." + only + forward
}

package hosting

import (
	"crypto/rand"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/lan"
)

// NewInvite makes a new secret, which ends the invites made so far.
func (g *Game) NewInvite() {
	g.mu.Lock()
	defer g.mu.Unlock()
	_, _ = rand.Read(g.secret[:]) // it cannot fail
	g.Server.WithHost(func(_ time.Time, h *host.Host) { h.SetInvite(g.secret) })
}

// Invite returns the invite as it is now, with no room in it.
func (g *Game) Invite() invite.Invite {
	g.mu.Lock()
	defer g.mu.Unlock()
	own, i := lan.Own(), invite.Invite{Key: g.key, ServerSecret: g.secret}
	if !g.options.Internet {
		own.GlobalIPv6 = netip.Addr{}
	}
	for _, addr := range slices.Compact([]netip.Addr{own.LAN, own.GlobalIPv6, own.VPN}) {
		if addr.IsValid() {
			i.Addresses = append(i.Addresses, netip.AddrPortFrom(addr, g.Server.Addr().Port()).String())
		}
	}
	return i
}

// outside reports whether a caller needs the invite.
func (g *Game) outside(addr netip.Addr) bool { return !lan.IsNeighbour(addr) }

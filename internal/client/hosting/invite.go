package hosting

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/portmap"
	"github.com/snakewire/snakewire/internal/ui"
)

// ownAddrsFor is how long this machine's addresses are taken to be the same. The screen asks for
// them with each picture.
const ownAddrsFor = time.Second

// NewInvite makes a new secret, which ends the invites made so far.
func (g *Game) NewInvite() {
	g.mu.Lock()
	defer g.mu.Unlock()
	_, _ = rand.Read(g.secret[:]) // it cannot fail
	g.Server.WithHost(func(_ time.Time, h *host.Host) { h.SetInvite(g.secret) })
}

// SetPublicAddress puts in the invite the address of a port that was forwarded by hand: HOST for
// the game's own port, or HOST:PORT. An empty one takes it out again.
func (g *Game) SetPublicAddress(typed string) error {
	address, err := PublicAddress(typed, g.Server.Addr().Port())
	if err != nil {
		return err
	}
	var routers []netip.Addr
	if address != "" {
		routers = portmap.Routers()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.public, g.routers = address, routers
	return nil
}

// PublicAddress checks what [Game.SetPublicAddress] takes, and returns it as HOST:PORT.
func PublicAddress(typed string, gamePort uint16) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	address, err := hostport.ParseWithPort(typed, gamePort)
	if err != nil {
		return "", err
	}
	name, _, _ := net.SplitHostPort(address)
	if _, err := netip.ParseAddr(name); err != nil && len(name) > invite.MaxHostName {
		return "", fmt.Errorf("an invite has space for a name of %d characters; give the IP address", invite.MaxHostName)
	}
	return address, nil
}

// Invite returns the invite as it is now, with no room in it.
func (g *Game) Invite() invite.Invite {
	g.mu.Lock()
	defer g.mu.Unlock()
	i := invite.Invite{Key: invite.KeyOf(g.Server.Fingerprint()), ServerSecret: g.secret}
	if g.public != "" {
		i.Addresses = []string{g.public}
	} else if g.router.State == portmap.Open {
		i.Addresses = []string{g.router.Public.String()}
	}
	own := g.ownAddrs()
	for _, addr := range []netip.Addr{cmp.Or(g.router.Local, own.LAN), g.router.IPv6, own.VPN} {
		address := netip.AddrPortFrom(addr, g.Server.Addr().Port()).String()
		if addr.IsValid() && !slices.Contains(i.Addresses, address) {
			i.Addresses = append(i.Addresses, address)
		}
	}
	return i
}

// ownAddrs is called with the lock held.
func (g *Game) ownAddrs() lan.OwnAddrs {
	if time.Since(g.ownAt) > ownAddrsFor {
		g.own, g.ownAt = lan.Own(), time.Now()
	}
	return g.own
}

// Access says how guests can come now.
func (g *Game) Access() ui.Access {
	g.mu.Lock()
	defer g.mu.Unlock()
	a, router := ui.Access{Internet: g.options.Internet, SSH: g.sshCommands(), SSHKey: g.sshKey}, g.router
	router.Local = cmp.Or(router.Local, g.ownAddrs().LAN)
	switch {
	case g.public != "":
		a.Open = true
		a.Status = fmt.Sprintf("The invite leads to %s, which you must forward to %v.", g.public, netip.AddrPortFrom(router.Local, g.Server.Addr().Port()))
		if g.ssh != nil {
			a.Status += fmt.Sprintf(" For SSH, forward TCP port %d too.", g.sshAddr.Port())
		}
	case a.Internet:
		a.Asking, a.Open, a.Status = router.State == portmap.Searching, router.State == portmap.Open, describeRouter(router, g.Server.Addr().Port())
	}
	return a
}

package hosting

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/sshd"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// usualSSH is tried first when the host names no address.
const usualSSH = ":2222"

// StartSSH lets guests come by SSH at an address, or if that is empty, on any port that is free.
func (g *Game) StartSSH(address string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ssh != nil {
		return errors.New("guests can come by SSH already")
	}
	key, err := sshd.HostKey(userfile.ServerDir())
	if err != nil {
		return err
	}
	listener, err := sshd.Listen(cmp.Or(address, usualSSH))
	if err != nil && address == "" {
		listener, err = sshd.Listen(":0")
	}
	if err != nil {
		return err
	}
	g.sshAddr, g.sshKey = listener.Addr().(*net.TCPAddr).AddrPort(), gossh.FingerprintSHA256(key.PublicKey())
	g.ssh = sshd.Start(listener, sshd.Options{HostKey: key, Attach: g.Server.Attach, Invite: func(netip.Addr) invite.Invite { return g.Invite() }})
	g.mapPorts()
	return nil
}

// sshCommands returns what an SSH guest types: from elsewhere if there is a way in, and then
// from the LAN. It is called with the lock held.
func (g *Game) sshCommands() (commands []string) {
	if g.ssh == nil {
		return nil
	}
	add := func(host string, port uint16) {
		commands = append(commands, fmt.Sprintf("ssh -t -p %d %s %s", port, host, g.secret.Password()))
	}
	if name, _, err := net.SplitHostPort(g.public); err == nil {
		add(name, g.sshAddr.Port())
	} else if public := g.router.SSH; public.IsValid() {
		add(public.Addr().String(), public.Port())
	}
	local := g.sshAddr.Addr().Unmap()
	if local.IsUnspecified() {
		local = cmp.Or(g.router.Local, g.ownAddrs().LAN)
	}
	add(local.String(), g.sshAddr.Port())
	return slices.Compact(commands)
}

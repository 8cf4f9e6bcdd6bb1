package daemon

import (
	"net/netip"
	"slices"

	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/sshd"
)

func (d *Daemon) startSSH() error {
	c := d.started
	key, err := sshd.HostKey(c.Data)
	if err != nil {
		return err
	}
	listener, err := sshd.Listen(c.SSH)
	if err != nil {
		return err
	}
	d.ssh = sshd.Start(listener, sshd.Options{HostKey: key, Attach: d.Server.Attach, Invite: d.invite, Limits: c.SSHLimits, Log: d.log})
	d.log.Info("serving SSH", "address", listener.Addr().String(), "key", gossh.FingerprintSHA256(key.PublicKey()))
	return nil
}

// invite is for SSH players, whose own ssh knows neither the game's address nor its key.
func (d *Daemon) invite(local netip.Addr) invite.Invite {
	listening, i := d.Server.Addr(), invite.Invite{Key: invite.KeyOf(d.Server.Fingerprint())}
	if advertised, err := fleet.WithPort(d.started.Fleet.Advertise, listening.Port()); err == nil {
		i.Addresses = []string{advertised}
	}
	if !listening.Addr().Unmap().IsUnspecified() {
		local = listening.Addr().Unmap()
	}
	i.Addresses = slices.Compact(append(i.Addresses, netip.AddrPortFrom(local, listening.Port()).String()))
	return i
}

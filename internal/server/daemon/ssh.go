package daemon

import (
	gossh "golang.org/x/crypto/ssh"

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
	d.ssh = sshd.Start(listener, sshd.Options{HostKey: key, Attach: d.Server.Attach, Limits: c.SSHLimits, Log: d.log})
	d.log.Info("serving SSH", "address", listener.Addr().String(), "key", gossh.FingerprintSHA256(key.PublicKey()))
	return nil
}

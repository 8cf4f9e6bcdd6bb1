package main

import (
	"errors"
	"net"

	"github.com/snakewire/snakewire/internal/client/hosting"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/netproto"
)

type hostCommand struct {
	Internet      bool   `help:"Ask the router to let in friends from other networks, who then need the invite."`
	SSH           string `name:"ssh" help:"Let guests with nothing installed come by SSH at this address, such as :2222." placeholder:"ADDR"`
	PublicAddress string `help:"Your router's address, for the invite, if you have forwarded a port by hand." placeholder:"HOST[:PORT]"`
}

func (hostCommand) Help() string {
	return `Examples:

  snake-client host                            for this network
  snake-client host --internet --mode trails   for friends anywhere
  snake-client host --internet --ssh :2222     and for those who have only ssh
  snake-client host --headless --bot hard      prints "invite: INVITE" on standard error`
}

func (h hostCommand) Run(c *commands) error {
	_, _, badSSH := net.SplitHostPort(h.SSH)
	_, badPublic := hosting.PublicAddress(h.PublicAddress, netproto.Port)
	switch {
	case h.SSH != "" && badSSH != nil:
		return cli.Usage(errors.New("--ssh takes HOST:PORT or :PORT, such as :2222"))
	case badPublic != nil:
		return cli.Usage(badPublic)
	case c.Solo || c.LAN:
		return cli.Usage(errors.New("choose one of host, --solo and --lan"))
	case c.ServerPassword != "":
		return cli.Usage(errors.New("a hosted game has an invite in place of --server-password; --password locks its room"))
	}
	return c.play(ui.Start{Host: &ui.HostOptions{Internet: h.Internet, PublicAddress: h.PublicAddress, SSH: h.SSH}})
}

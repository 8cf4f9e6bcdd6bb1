package main

import (
	"errors"

	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/ui"
)

type hostCommand struct {
	Internet bool `help:"Ask the router to let in friends from other networks, who then need the invite."`
}

func (hostCommand) Help() string {
	return `Examples:

  snake-client host                            for this network
  snake-client host --internet --mode trails   for friends anywhere
  snake-client host --headless --bot hard      prints "invite: INVITE" on standard error`
}

func (h hostCommand) Run(c *commands) error {
	switch {
	case c.Solo || c.LAN:
		return cli.Usage(errors.New("choose one of host, --solo and --lan"))
	case c.ServerPassword != "":
		return cli.Usage(errors.New("a hosted game has an invite in place of --server-password; --password locks its room"))
	}
	return c.play(ui.Start{Host: &ui.HostOptions{Internet: h.Internet}})
}

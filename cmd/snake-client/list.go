package main

import (
	"cmp"

	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

type roomsCommand struct {
	Address string `arg:"" help:"A server, as HOST or HOST:PORT, or an invite."`
}

func (roomsCommand) Help() string { return "Example:\n\n  snake-client rooms example.org --json" }

func (r roomsCommand) Run(c *commands) error {
	if err := cmp.Or(remote.CheckAddress(r.Address), remote.CheckKey(c.Key)); err != nil {
		return cli.Usage(err)
	}
	return app.PrintRooms(r.Address, c.ServerPassword, c.Key, c.JSON)
}

type discoverCommand struct{}

func (discoverCommand) Help() string { return "Example:\n\n  snake-client discover --json" }

func (discoverCommand) Run(c *commands) error { return app.PrintLANGames(c.JSON) }

package main

import (
	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

type idCommand struct{}

func (idCommand) Help() string {
	return "A host needs it to make you a member or a moderator. It is no secret.\n\nExample:\n\n  snake-client id"
}

func (idCommand) Run(c *commands) error {
	if err := remote.CheckKey(c.Key); err != nil {
		return cli.Usage(err)
	}
	return app.PrintID(c.Key, c.JSON)
}

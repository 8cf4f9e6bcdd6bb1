package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

type swarmCommand struct {
	Worlds uint64        `default:"1000" help:"How many random worlds to play."`
	Seed   uint64        `default:"1" help:"The first world's seed. The others count up from it."`
	Length time.Duration `default:"2m" help:"Each world's virtual time, up to 24h."`
}

func (*swarmCommand) Help() string {
	return `A failure names its seed. Examples:

  snake-lab swarm
  snake-lab swarm --seed 417 --worlds 1`
}

func (c *swarmCommand) Run() error {
	if c.Worlds < 1 || c.Length < time.Second || c.Length > 24*time.Hour {
		return cli.Usage(errors.New("--worlds must be 1 or more, and --length from 1s to 24h"))
	}
	for i := range c.Worlds {
		if err := sim.Swarm(c.Seed+i, c.Length); err != nil {
			return err
		}
	}
	fmt.Printf("every invariant held in %d worlds\n", c.Worlds)
	return nil
}

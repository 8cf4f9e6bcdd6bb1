package main

import (
	"fmt"
	"os"

	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/lab/study"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

type studyCommand struct {
	Ticks int    `default:"10000" help:"For each player in each trial."`
	Seed  uint64 `default:"1" help:"The same seed gives the same output."`
	Chart string `placeholder:"FILE" help:"Also draw the results as SVG."`
}

func (*studyCommand) Help() string {
	return `Example:

  snake-lab study --chart docs/media/techniques.svg`
}

func (c *studyCommand) Run() error {
	if c.Ticks < 1 || c.Ticks > sim.MaxTicks {
		return cli.Usage(fmt.Errorf("--ticks must be from 1 to %d", sim.MaxTicks))
	}
	s, err := study.Run(c.Ticks, c.Seed)
	if err != nil {
		return err
	}
	fmt.Print(s.Table())
	if c.Chart == "" {
		return nil
	}
	return os.WriteFile(c.Chart, []byte(s.Chart()), 0o644)
}

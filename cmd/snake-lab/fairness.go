package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/lab/fairness"
	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/transport/sender"
)

type fairnessCommand struct {
	Profile  sim.Profile    `default:"far" placeholder:"P" help:"The link that plays against lan; see snake-lab sim --help."`
	Rounds   int            `default:"200" help:"How many rounds to play. In arena a round is a match of 600 ticks."`
	Seed     uint64         `default:"1" help:"The same seed gives the same output."`
	Mode     game.Mode      `default:"classic" help:"classic, arena, royale or trails."`
	PerSide  int            `placeholder:"N" help:"Players on each link, from 1 to 16 (default: 2, or 4 in arena)."`
	Reaction time.Duration  `placeholder:"TIME" help:"Everyone learns of the others' moves this much later than their screen, as a person does."`
	Level    bool           `help:"Play in a level room, which shows everyone the others equally late."`
	Boost    bool           `help:"Play with boost, which both sides use."`
	Without  sender.Without `placeholder:"TECHNIQUE,..." help:"Switch off mercy, guess, or any technique of snake-lab sim."`
	Fake     fairness.Fake  `default:"none" enum:"none,acks,moves" help:"The second side fakes 200 ms of lag by holding back its acks or its moves."`
	JSON     bool           `help:"Print {\"wins\": [on lan, on P], \"draws\": d}, with deaths and mercies likewise."`
}

func (*fairnessCommand) Help() string {
	return `Both sides have the bot normal, which knows only what its screen draws. A fair game gives 50%. Examples:

  snake-lab fairness --profile far --rounds 1000
  snake-lab fairness --profile wifi --reaction 200ms --without mercy --json
  snake-lab fairness --profile lan --fake acks`
}

func (c *fairnessCommand) Run() error {
	test := fairness.Test{
		Link: c.Profile, Mode: c.Mode, Rounds: c.Rounds, Seed: c.Seed, PerSide: c.PerSide,
		Reaction: c.Reaction, Level: c.Level, Boost: c.Boost, Without: c.Without, Fake: c.Fake,
		OnRound: func(r fairness.Result) { cli.ShowStatus(r.Progress(c.Rounds)) },
	}
	if err := test.Check(); err != nil {
		return cli.Usage(err)
	}
	debug.SetGCPercent(1600) // the heap is a few megabytes, and collecting it took a fifth of the time
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	result, err := test.Run(ctx)
	cli.ShowStatus("")
	if err != nil {
		err = fmt.Errorf("stopped after %d of %d rounds: %w", result.Games(), c.Rounds, err)
	}
	if c.JSON {
		return errors.Join(err, cli.PrintJSON(result))
	}
	fmt.Print(result.Table(c.Profile.Name))
	return err
}

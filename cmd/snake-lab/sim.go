package main

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/tick"
)

type simCommand struct {
	Profile []sim.Profile  `default:"wifi" placeholder:"P" help:"Links, dealt out in turn: lan, broadband, wifi, far, awful, scanning or thin, each with any of +burst, +dup, +reorder, +no-udp, +drift, +outage and +roam."`
	Players int            `default:"4" help:"From 1 to 32."`
	Ticks   int            `default:"10000" help:"For each player, up to 2000000."`
	Seed    uint64         `default:"1" help:"The same seed gives the same output."`
	Without sender.Without `placeholder:"TECHNIQUE,..." help:"Switch off any of udp, early, grace, repeats, mirror, dual-tcp, mercy, guess and scan-lead."`
	Tick    time.Duration  `default:"100ms" help:"The length of a tick."`
	Pace    tick.Pace      `default:"steady" help:"steady or brisk."`
	LAN     bool           `help:"Give each tick LAN mode's minimum wait."`
	JSON    bool           `help:"Print JSON."`
}

func (*simCommand) Help() string {
	return `Examples:

  snake-lab sim --profile far --json
  snake-lab sim --profile lan,awful+no-udp --players 8 --without dual-tcp`
}

func (c *simCommand) Run() error {
	trial := sim.Trial{
		Profiles: c.Profile, Players: c.Players, Ticks: c.Ticks, Seed: c.Seed,
		Without: c.Without, Period: c.Tick, Pace: c.Pace, LAN: c.LAN,
	}
	if err := trial.Check(); err != nil {
		return cli.Usage(err)
	}
	result, err := trial.Run()
	if err != nil {
		return err
	}
	if c.JSON {
		return cli.PrintJSON(result)
	}
	for i, report := range result.Players {
		fmt.Printf("%s: %v\n", c.Profile[i%len(c.Profile)].Name, report)
	}
	room := result.Room
	fmt.Printf("room: %d seals, %d early; past due by %.2f ms in the mean and %.2f at worst; each player %d B/s up, %d down\n",
		room.Seals, room.EarlySends, room.MeanPastDue, room.WorstPastDue, room.Up, room.Down)
	return nil
}

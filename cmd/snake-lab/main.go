// Snake-lab measures and checks Snakewire without a screen.
package main

import "github.com/snakewire/snakewire/internal/sys/cli"

const about = `Measures and checks Snakewire without a screen.

Examples:

  snake-lab duel hard normal --games 200
  snake-lab fairness --profile far
  snake-lab load localhost --players 250 --duration 1m
  snake-lab sim --profile far --json
  snake-lab step < positions.jsonl
  snake-lab tournament easy normal hard --games 20`

type commands struct {
	cli.VersionFlag
	Step       stepCommand       `cmd:"" help:"Read positions as JSON lines and print the next ones."`
	Duel       duelCommand       `cmd:"" help:"Play two bots against each other."`
	Tournament tournamentCommand `cmd:"" help:"Play many bots against each other, and rate them."`
	Fairness   fairnessCommand   `cmd:"" help:"Measure how often a link wins against lan."`
	Load       loadCommand       `cmd:"" help:"Fill a server with real clients, and report on them."`
	Sim        simCommand        `cmd:"" help:"Play on a virtual clock and a simulated network."`
	Study      studyCommand      `cmd:"" help:"Measure what each netcode technique buys on each link."`
	Swarm      swarmCommand      `cmd:"" help:"Check the invariants in random rooms with random faults."`
}

func main() { cli.Main("snake-lab", about, new(commands)) }

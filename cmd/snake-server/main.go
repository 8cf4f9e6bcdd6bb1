// Snake-server hosts Snakewire matches.
package main

import "github.com/snakewire/snakewire/internal/cli"

const about = `Hosts Snakewire matches, on one port for both TCP and UDP.

Examples:

  snake-server
  snake-server --listen :9000 --tick 80ms --bots 6
  snake-server --lan --name "Friday night"
  snake-server check mine.map`

type commands struct {
	cli.VersionFlag
	Serve serveCommand `cmd:"" default:"withargs" help:"Serve until interrupted. This is the default."`
	Check checkCommand `cmd:"" help:"Check map files."`
}

func main() { cli.Main("snake-server", about, new(commands)) }

package main

import (
	"time"

	"github.com/snakewire/snakewire/internal/lab/load"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/transport/hostport"
)

type loadCommand struct {
	Host     string        `arg:"" help:"A server of your own, as HOST or HOST:PORT."`
	Players  int           `default:"64" help:"How many play at once, up to 10,000."`
	Duration time.Duration `default:"30s" help:"How long to measure once all are in, up to 24h."`
	JSON     bool          `help:"Print the report as JSON."`
	Churn    bool          `help:"Players keep joining, chatting, leaving and being cut off."`
	JoinRate int           `default:"200" help:"The most who join in a second, up to 1,000."`
	Guests   bool          `help:"Play without keys, which keeps the players off the leaderboard."`
	Password string        `name:"server-password" placeholder:"TEXT" env:"SNAKEWIRE_SERVER_PASSWORD" help:"The server's password."`
}

func (loadCommand) Help() string {
	return `Players sit in arenas of 8 at the server's tick. A line that starts with "measuring" on standard error marks the start of the measured time. The exit status is 1 if any could not join or were dropped. Examples:

  snake-lab load localhost --players 250 --duration 1m --json
  snake-lab load localhost:9000 --churn --guests --duration 30m`
}

func (c *loadCommand) Run() error {
	address, err := hostport.Parse(c.Host)
	if err != nil {
		return cli.Usage(err)
	}
	o := load.Options{Address: address, Password: c.Password, Players: c.Players, Duration: c.Duration, JoinRate: c.JoinRate, Guests: c.Guests}
	if c.Churn {
		o.Stay = load.ChurnStay
	}
	if err := o.Check(); err != nil {
		return cli.Usage(err)
	}
	return load.RunCommand(o, c.JSON)
}

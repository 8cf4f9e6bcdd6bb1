// Snake-server hosts Snakewire matches.
package main

import (
	"errors"
	"os"

	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

const about = `Hosts Snakewire matches, on one port for both TCP and UDP.

The flags for serving, which 'snake-server serve --help' explains:

  --listen ADDR  --name TEXT  --lan  --tick 100ms  --pace steady|brisk
  --bots N  --metrics ADDR  --drain 60s  --log-format FORMAT  --log-level LEVEL
  --ssh ADDR  --nats URL  --advertise HOST:PORT

Examples:

  snake-server
  snake-server --listen :9000 --tick 80ms --bots 6
  snake-server --lan --name "Friday night"
  snake-server example >server.toml
  snake-server --config server.toml --metrics 127.0.0.1:9777
  snake-server check server.toml mine.map
  snake-server admin players`

type commands struct {
	cli.VersionFlag
	Config string  `placeholder:"FILE" help:"A TOML file of settings. The environment wins over it, and flags over both."`
	Data   *string `placeholder:"DIR" help:"The folder for the server's key, scores, bans, maps and admin socket."`
	Maps   *string `placeholder:"DIR" help:"Another folder of maps."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve until told to stop. This is the default."`
	Check   checkCommand   `cmd:"" help:"Check maps, and configs whose names end in .toml."`
	Example exampleCommand `cmd:"" help:"Print a config that explains every setting."`
	Admin   adminCommand   `cmd:"" help:"Talk to the running server that owns --data."`
}

func main() { cli.Main("snake-server", about, new(commands)) }

// sources returns where the settings come from. Flags are by key, and nil if not given.
func (c *commands) sources(flags map[string]*string) config.Sources {
	s := config.Sources{File: c.Config, Environment: os.Environ(), Flags: map[string]string{}}
	for _, given := range []map[string]*string{flags, {"data": c.Data, "maps": c.Maps}} {
		for key, value := range given {
			if value != nil {
				s.Flags[key] = *value
			}
		}
	}
	return s
}

// asUsageError makes a wrong flag value a usage error.
func asUsageError(err error) error {
	if errors.As(err, new(config.FlagError)) {
		return cli.Usage(err)
	}
	return err
}

package main

import (
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"syscall"

	"github.com/snakewire/snakewire/internal/server/daemon"
)

// gcPercent holds the heap to a third more than is in use. A tick allocates so little that it costs little CPU.
const gcPercent = 33

// A serveCommand leaves its values to package config, which checks them as it does a file's.
type serveCommand struct {
	Listen    *string `placeholder:"ADDR" help:"Where to listen (default :7777). Port 0 picks a free one."`
	Tick      *string `placeholder:"100ms" help:"The length of a tick, from 40ms to 500ms."`
	Pace      *string `placeholder:"steady" help:"steady, or brisk to speed up on good links."`
	Bots      *string `placeholder:"4" help:"Bots fill the open rooms up to this many snakes."`
	LAN       *bool   `negatable:"" help:"LAN mode: be found by name, and give each tick a minimum wait."`
	Name      *string `placeholder:"TEXT" help:"The server's name."`
	Metrics   *string `placeholder:"ADDR" help:"Serve /metrics and /healthz here."`
	SSH       *string `placeholder:"ADDR" help:"Serve the game to ssh clients here, as in :2222."`
	Drain     *string `placeholder:"60s" help:"How long rounds have to finish when the server is stopped."`
	LogFormat *string `placeholder:"text" help:"text or json."`
	LogLevel  *string `placeholder:"info" help:"debug, info, warn or error."`

	NATS            *string `name:"nats" placeholder:"URL" help:"Join a fleet through this NATS server, as in nats://HOST:4222."`
	Advertise       *string `placeholder:"HOST:PORT" help:"Where the fleet sends players for this server (default: where it listens)."`
	NATSCredentials *string `name:"nats-credentials" placeholder:"FILE" help:"A .creds file or an NKey seed for NATS."`
	NATSCA          *string `name:"nats-ca" placeholder:"FILE" help:"The authorities to trust for NATS."`
	NATSCertificate *string `name:"nats-certificate" placeholder:"FILE" help:"A certificate to show to NATS."`
	NATSKey         *string `name:"nats-key" placeholder:"FILE" help:"That certificate's key."`
}

func (*serveCommand) Help() string {
	return `SIGHUP reloads the config and the maps. SIGTERM or Ctrl-C lets rounds finish; a second does not.
In a fleet it moves the rooms to other servers instead. SIGUSR1 suspends, as "admin suspend" does.

Examples:

  snake-server --listen :9000 --tick 80ms --bots 6
  snake-server --config server.toml --log-format json
  snake-server --nats nats://10.0.0.2:4222 --advertise eu.example.org:7777`
}

func (c *serveCommand) Run(root *commands) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	flags := map[string]*string{
		"listen": c.Listen, "tick": c.Tick, "pace": c.Pace, "bots": c.Bots, "name": c.Name, "metrics": c.Metrics,
		"ssh": c.SSH, "drain": c.Drain, "log.format": c.LogFormat, "log.level": c.LogLevel,
		"nats": c.NATS, "advertise": c.Advertise, "nats_credentials": c.NATSCredentials, "nats_ca": c.NATSCA,
		"nats_certificate": c.NATSCertificate, "nats_key": c.NATSKey,
	}
	if c.LAN != nil {
		flags["lan"] = new(strconv.FormatBool(*c.LAN))
	}
	stop, reload := make(chan os.Signal, 2), make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	signal.Notify(reload, syscall.SIGHUP)
	restart := make(chan os.Signal, 1)
	notifyRestart(restart)
	// A log whose reader has gone must not end the games.
	signal.Ignore(syscall.SIGPIPE)
	d, err := daemon.Start(root.sources(flags), os.Stderr)
	if err != nil {
		return asUsageError(err)
	}
	fmt.Println("listening on", d.Server.Addr())
	go func() {
		<-restart
		d.SuspendOrDrain()
	}()
	d.Run(stop, reload)
	return nil
}

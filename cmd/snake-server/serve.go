package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cli"
	"github.com/snakewire/snakewire/internal/daemon"
	"github.com/snakewire/snakewire/internal/host"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/text"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

type serveCommand struct {
	Listen string        `default:":7777" placeholder:"ADDR" help:"Where to listen. Port 0 picks a free one."`
	Data   string        `placeholder:"DIR" help:"The folder for the server's key and maps."`
	Maps   string        `placeholder:"DIR" help:"A folder of more maps."`
	Tick   time.Duration `default:"100ms" help:"The length of a tick, from 40ms to 500ms."`
	Pace   tick.Pace     `default:"steady" help:"steady, or brisk to speed up on good links."`
	Bots   int           `default:"4" placeholder:"N" help:"Bots fill the open rooms up to this many snakes."`
	LAN    bool          `help:"LAN mode: be found by name, and give each tick a minimum wait."`
	Name   string        `placeholder:"TEXT" help:"The server's name."`
}

func (c *serveCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		return cli.Usage(fmt.Errorf("--listen: %q must be HOST:PORT or :PORT", c.Listen))
	}
	defaults := lobby.DefaultSettings(game.Classic)
	defaults.Period, defaults.Pace = c.Tick, c.Pace
	if err := defaults.Check(); err != nil {
		return cli.Usage(fmt.Errorf("--tick: %w", err))
	}
	filled := defaults
	filled.Fill = c.Bots
	if err := filled.Check(); err != nil {
		return cli.Usage(fmt.Errorf("--bots: %w", err))
	}
	return daemon.Run(ctx, daemon.Options{
		Listen: c.Listen, Data: cmp.Or(c.Data, daemon.DefaultData()), Maps: c.Maps, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
		Host: host.Options{Name: text.Name(c.Name), LAN: c.LAN, Defaults: defaults, OpenRooms: host.StandardRooms(filled)},
	}, func(s *server.Server) { fmt.Println("listening on", s.Addr()) })
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/cli"
	"github.com/snakewire/snakewire/internal/host"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/trust"
	"github.com/snakewire/snakewire/internal/userfile"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

type serveCommand struct {
	Listen string        `default:":7777" placeholder:"ADDR" help:"Where to listen. Port 0 picks a free one."`
	Data   string        `placeholder:"DIR" help:"The folder for the server's key and maps."`
	Tick   time.Duration `default:"100ms" help:"The length of a tick, from 40ms to 500ms."`
	Pace   tick.Pace     `default:"steady" help:"steady, or brisk to speed up on good links."`
	Bots   int           `default:"4" placeholder:"N" help:"Bots fill the open rooms up to this many snakes."`
	LAN    bool          `help:"LAN mode."`
	Name   string        `placeholder:"TEXT" help:"The server's name."`
}

func (c *serveCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	defaults := lobby.DefaultSettings(game.Classic)
	defaults.Period, defaults.Pace = c.Tick, c.Pace
	filled := defaults
	filled.Fill = c.Bots
	if err := filled.Check(); err != nil {
		return cli.Usage(err)
	}
	cert, err := trust.ServerCertificate(cmp.Or(c.Data, filepath.Join(userfile.DataDir(), "server")))
	if err != nil {
		return err
	}
	s, err := server.Start(server.Options{
		Listen: c.Listen, Certificate: cert, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
		Host: host.Options{Name: c.Name, LAN: c.LAN, Maps: assets.Maps(), Defaults: defaults, OpenRooms: host.StandardRooms(filled)},
	})
	if err != nil {
		return err
	}
	fmt.Println("listening on", s.Addr())
	<-ctx.Done()
	s.Close("the server is shutting down")
	return nil
}

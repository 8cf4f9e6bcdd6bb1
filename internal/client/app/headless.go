package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/headless"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/client/replay"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// Headless plays so many ticks with no screen, or with 0 until a signal, and prints the report.
func Headless(r Request, ticks int, asJSON bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	var printed sync.Map // a broken bot has the same problem in every tick
	report, err := playHeadless(ctx, r, ticks, func(problem error) {
		_, again := printed.LoadOrStore(problem.Error(), true)
		if !again {
			fmt.Fprintln(os.Stderr, "snake-client:", problem)
		}
	})
	switch {
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("stopped by a signal after %d ticks", report.Ticks)
	case err != nil:
		return err
	case asJSON:
		return cli.PrintJSON(report)
	}
	_, err = fmt.Printf("%d ticks over %s, round trip %.1f ms\n%d turns, %d late; %d rollbacks, %d desyncs, %d takeovers, %d reconnects\n",
		report.Ticks, report.Transport, report.RTT, report.Turns, report.LateTurns, report.Rollbacks, report.Desyncs, report.Takeovers, report.Reconnects)
	return err
}

// playHeadless plays offline if there is no address, and then always with the default settings,
// so that a script does the same for everyone.
func playHeadless(ctx context.Context, r Request, ticks int, onProblem func(error)) (report player.Report, err error) {
	c := &connector{OnProblem: onProblem}
	stopBot, err := c.useBot(r, onProblem)
	if err != nil {
		return report, err
	}
	defer stopBot()
	settings, err := prefs.LoadSettings(settingsPath())
	if err != nil {
		onProblem(err)
	}
	call := ui.Call{Address: r.Address, Name: cmp.Or(r.Name, settings.Name, userName()), Colour: game.Colours, Password: r.ServerPassword}
	if r.Record != "" {
		recorder, failed := replay.NewRecorder(replay.Options{File: r.Record})
		if failed != nil {
			return report, failed
		}
		call.Recorder = recorder
		defer func() { err = cmp.Or(err, recorder.Close()) }()
	}
	open := c.Connect
	if r.Host != nil {
		open, call.Hosting = c.Host, *r.Host
	} else if r.Address == "" {
		open = c.Offline
	}
	opened, err := open(ctx, call)
	if err != nil {
		return report, err
	}
	defer opened.Close()
	printing, stop := context.WithCancel(ctx)
	defer stop()
	if opened.party != nil {
		go opened.printInvites(printing, r.Password)
	}
	return headless.Play(ctx, opened.Client, joinCommand(r.Start, opened), ticks)
}

func joinCommand(s ui.Start, opened *session) player.Command {
	party, server, invited := lobby.Party{Watch: s.Watch}, opened.Overview().Server, opened.InvitedTo()
	switch {
	case s.Host != nil:
		return s.HostsRoom(server)
	case s.Address == "":
		return &player.Create{Room: "offline", Settings: s.InMode(prefs.NewHistory().Offline.Settings())}
	case s.Room == "" && invited != nil:
		return &player.Join{Room: invited.Room, Password: cmp.Or(s.Password, invited.Password), Party: party}
	case s.Room == "":
		return &player.Join{Party: party}
	}
	return &player.Create{Room: s.Room, OrJoin: true, Password: s.Password, Party: party, Settings: s.InMode(server.Defaults.WithMode(game.Classic))}
}

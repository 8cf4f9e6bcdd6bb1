package app

import (
	"cmp"
	"context"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/headless"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/client/replay"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// Headless plays so many ticks with no screen, or with 0 until ctx ends. Without an address
// it plays offline, and always a newcomer's game, so that a script does the same for everyone.
func Headless(ctx context.Context, r Request, ticks int, onProblem func(error)) (report player.Report, err error) {
	m := &machine{OnProblem: onProblem}
	stopBot, err := m.seatBot(r.Bot, r.BotTimeout, onProblem)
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
	open := m.Connect
	if r.Address == "" {
		open = m.Offline
	}
	opened, err := open(ctx, call)
	if err != nil {
		return report, err
	}
	defer opened.Close()
	return headless.Play(ctx, opened.Client, entrance(r.Start, opened.Overview().Server), ticks)
}

func entrance(s ui.Start, server player.Server) player.Command {
	party := lobby.Party{Watch: s.Watch}
	switch {
	case s.Address == "":
		return &player.Create{Room: "offline", Settings: s.InMode(prefs.NewHistory().Offline.Settings())}
	case s.Room == "":
		return &player.Join{Party: party}
	}
	return &player.Create{Room: s.Room, OrJoin: true, Password: s.Password, Party: party, Settings: s.InMode(server.Defaults.WithMode(game.Classic))}
}

// Rooms returns a server's room list.
func Rooms(ctx context.Context, address, password string) ([]lobby.Summary, error) {
	opened, err := new(machine).Peek(ctx, ui.Call{Address: address, Name: userName(), Colour: game.Colours, Password: password})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return headless.Rooms(ctx, opened.Client)
}

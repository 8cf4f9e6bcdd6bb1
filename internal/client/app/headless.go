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

	"github.com/snakewire/snakewire/client"
	driver "github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// Limits end headless play. With neither, it goes on until a signal.
type Limits struct{ Ticks, Matches int }

// Headless plays with no screen, through the public client, and prints the report.
func Headless(r Request, limits Limits, asJSON bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	var printed sync.Map // a broken bot has the same problem in every tick
	h := headless{Request: r, Limits: limits, onProblem: func(problem error) {
		_, again := printed.LoadOrStore(problem.Error(), true)
		if !again {
			fmt.Fprintln(os.Stderr, "snake-client:", problem)
		}
	}}
	h.report = report{Results: []result{}, asJSON: asJSON, printsResults: limits.Matches > 0 && !asJSON}
	if r.Stage != nil {
		return h.playStage(ctx)
	}
	err := h.play(ctx)
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("stopped by a signal after %d ticks", h.report.Ticks)
	}
	// The results of a series that was cut short are still wanted.
	if err == nil || limits.Matches > 0 && len(h.report.Results) > 0 {
		err = cmp.Or(err, h.report.print())
	}
	return err
}

// A headless is one run with no screen.
type headless struct {
	Request
	Limits
	onProblem func(error)
	session   *session
	report    report
}

func (h *headless) play(ctx context.Context) (err error) {
	bot, err := h.newBot(h.onProblem)
	if err != nil {
		return err
	}
	defer bot.stop()
	settings, err := prefs.LoadSettings(settingsPath())
	if err != nil {
		h.onProblem(err)
	}
	c, err := client.Dial(remote.WithOpener(ctx, h.open), h.Address, client.Options{
		Name: cmp.Or(h.Name, text.Name(settings.Name)), Key: h.Key, Password: h.ServerPassword, Record: h.Record, OnProblem: h.onProblem,
	})
	if err != nil {
		return err
	}
	defer func() {
		h.report.Report = h.session.Report()
		err = cmp.Or(err, c.Close())
	}()
	printing, stop := context.WithCancel(ctx)
	defer stop()
	if h.session.party != nil {
		go h.session.printInvites(printing, h.Password)
	}
	if err := c.Join(ctx, h.joinOptions()); err != nil {
		return err
	}
	return c.Play(ctx, bot.Bot, client.PlayOptions{Ticks: h.Ticks, Matches: h.Matches, Confirmed: bot.confirmed, OnResult: h.report.add})
}

// open adds what the public client does not do: hosting, inheriting, and offline play.
func (h *headless) open(ctx context.Context, d *remote.Dialer, o driver.Options) (_ *remote.Session, err error) {
	c := &connector{Dialer: d}
	call, open := ui.Call{Address: o.Address, Name: o.Name, Colour: o.Colour, Password: o.Password, Recorder: o.Recorder}, c.Connect
	if h.Host != nil {
		open, call.Hosting = c.Host, *h.Host
	} else if h.Address == "" {
		open = c.Offline
	}
	if h.session, err = open(ctx, call); err != nil {
		return nil, err
	}
	h.session.StopAfter(h.Ticks) // so that the report has exactly that many
	return h.session.Session, nil
}

// joinOptions keep a client that was resumed in its room. Offline play always has the default
// settings, so that a script does the same for everyone.
func (h *headless) joinOptions() client.JoinOptions {
	o := client.JoinOptions{Room: h.Room, Password: h.Password, Watch: h.Watch}
	o.Settings = func(s *lobby.Settings) { *s = h.NewRoom(h.session.Overview().Server) }
	switch v := h.session.Overview(); {
	case v.Room != nil:
		o.Room = v.Room.Name
	case h.Host != nil:
		room := h.HostsRoom(v.Server)
		o.Room, o.Settings = room.Room, func(s *lobby.Settings) { *s = room.Settings }
	case h.Address == "":
		o.Room, o.Settings = "offline", func(s *lobby.Settings) { *s = h.InMode(prefs.NewHistory().Offline.Settings()) }
	}
	return o
}

package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/internal/ui/terminal"
)

const (
	// maxProblems is how many problems may wait for the screen: one of each kind.
	maxProblems = 8
	// botReminder is the least time between two notices of a bot that keeps failing.
	botReminder = 20 * time.Second
)

// A Request is what the command line asks for.
type Request struct {
	ui.Start
	// Name and Theme, if set, override the settings for this run.
	Name, Theme string
	// Key, if set, names a key other than the player's own.
	Key string
	// Bot is a level or a URL, or empty.
	Bot string
	// BotTimeout is how long a bot at a URL may think, or 0 to follow the room's tick.
	BotTimeout time.Duration
	// Record is a file for the matches, or empty.
	Record string
}

func settingsPath() string { return filepath.Join(userfile.ConfigDir(), "settings.toml") }

// ThemeDir is where a player's own themes are.
func ThemeDir() string { return filepath.Join(userfile.ConfigDir(), "themes") }

// OnScreen runs the client in the process's terminal.
func OnScreen(r Request) (err error) {
	news := make(chan string, maxProblems)
	c := &connector{Dialer: &remote.Dialer{Key: r.Key, OnProblem: func(err error) { wait.TrySend(news, err.Error()) }}}
	var remindAt atomic.Int64
	bot, err := r.newBot(func(err error) {
		if now := time.Now(); now.Unix() >= remindAt.Load() {
			remindAt.Store(now.Add(botReminder).Unix())
			c.OnProblem(err)
		}
	})
	if err != nil {
		return err
	}
	defer bot.stop()
	c.Bot, c.Confirmed = bot.Bot, bot.confirmed
	replays := filepath.Join(userfile.DataDir(), "replays")
	recorder, err := replay.NewRecorder(replay.Options{
		File: r.Record, Dir: replays, OnProblem: c.OnProblem,
		OnPanic: func(err error) { c.OnPanic(err) }, // which is set before there is a match to write
	})
	if err != nil {
		return err
	}
	defer func() {
		// Recent matches are a convenience, but a file that was asked for must not be lost quietly.
		failed := recorder.Close()
		if r.Record != "" {
			err = cmp.Or(err, failed)
		}
	}()

	o := ui.Options{
		Start: r.Start, Name: remote.UserName(), News: news, Bot: c.Bot, ThemeDir: ThemeDir(),
		Connect: dialer(c.Connect), Offline: dialer(c.Offline), Host: dialer(c.Host), Browse: lan.Browse,
		Recorder: recorder, OpenReplay: replay.Open, Replays: func() ([]replay.Entry, error) { return replay.List(replays) },
	}
	o.PlayerID = func() string { return idOf(c.Certificate()) }
	usePrefs(&o)
	o.Settings.Name, o.Settings.Theme = cmp.Or(r.Name, o.Settings.Name), cmp.Or(r.Theme, o.Settings.Theme)
	return terminal.Run(func(ctx context.Context, t *terminal.Terminal) error {
		c.OnPanic, o.Suspend = t.Fail, t.Suspend
		return ui.Run(ctx, t.Screen, o)
	})
}

func usePrefs(o *ui.Options) {
	settings, history := settingsPath(), historyPath()
	var err error
	if o.Settings, err = prefs.LoadSettings(settings); err != nil {
		o.Problems = append(o.Problems, fmt.Errorf("%w\nThe file is left as it is, and no setting is saved until it is mended", err))
	}
	if o.History, err = prefs.LoadHistory(history); err != nil {
		o.Problems = append(o.Problems, fmt.Errorf("%w\nThe file is left as it is, and no best is saved until it is mended or deleted", err))
	}
	if o.Record, err = prefs.LoadRecord(recordPath()); err != nil {
		o.Problems = append(o.Problems, fmt.Errorf("%w\nThe file is left as it is, and no medal is saved until it is mended or deleted", err))
	}
	o.SaveRecord = func(change func(*record.Record)) error { return prefs.ChangeRecord(recordPath(), change) }
	o.SaveSettings = func(change func(*prefs.Settings)) error { return prefs.ChangeSettings(settings, change) }
	o.SaveHistory = func(change func(*prefs.History)) error { return prefs.ChangeHistory(history, change) }
}

func dialer[S ui.Session](open func(context.Context, ui.Call) (S, error)) ui.Dialer {
	return func(ctx context.Context, call ui.Call) (ui.Session, error) {
		opened, err := open(ctx, call)
		if err != nil {
			return nil, err
		}
		return opened, nil
	}
}

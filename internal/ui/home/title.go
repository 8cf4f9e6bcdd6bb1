// Package home is the pages outside a session: the title, and those that lead from it to a
// game or a replay.
package home

import (
	"errors"
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/session"
	"github.com/snakewire/snakewire/internal/ui/settings"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/solo"
	"github.com/snakewire/snakewire/internal/ui/viewer"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// title is the first page.
type title struct {
	app  *shell.App
	list *widget.List
	logo logo
}

// Show opens the title page, and over it whatever the command line asked for.
func Show(a *shell.App) {
	t := &title{app: a, logo: logo{goal: firstGoal}}
	t.list = widget.NewList(t.rows)
	a.Push(t)
	if problems := errors.Join(a.Problems...); problems != nil {
		a.ShowDialog("Starting on defaults", problems.Error(), a.Button("Go on", func() { followFlags(a) }))
	} else {
		followFlags(a)
	}
}

func followFlags(a *shell.App) {
	switch start := a.Start; {
	case start.Replay != nil:
		viewer.Show(a, start.Replay).OnClose = a.Exit
	case start.Stage != nil && a.KeepsRecord():
		solo.Show(a, start.Stage)
	case start.Solo && a.Offline != nil:
		last := a.History.Offline
		session.PlayOffline(a, prefs.OfflineOf(start.InMode(last.Settings()), last.Players))
	case start.Host != nil && a.Host != nil:
		session.Host(a, start)
	case start.LAN && a.Browse != nil:
		showLANGames(a)
	case a.OneServer || start.Address != "" && a.Connect != nil:
		session.Connect(a, start.Address, (*session.Page).EnterFromFlags)
	}
}

func (t *title) rows() (rows []widget.Row) {
	a := t.app
	add := func(available bool, label, help string, choose func(*shell.App)) {
		if available {
			rows = append(rows, widget.Row{Label: label, Help: help, Choose: func() { choose(a) }})
		}
	}
	add(a.Offline != nil, "Play now", aboutPlayNow(a), playNow)
	add(a.KeepsRecord(), "Ladder", aboutLadder(a), solo.ShowLadder)
	add(a.KeepsRecord(), "Daily challenge", aboutDaily(a), showDaily)
	add(a.Offline != nil, "Set up a game", "Choose the mode, map, speed and bots, for up to four at this keyboard.", showSetup)
	add(a.OneServer, "Play now", "Join a game that is open to all.", func(a *shell.App) { session.Connect(a, "", (*session.Page).QuickPlay) })
	add(a.OneServer, "Rooms", "See who is playing, or make a room.", func(a *shell.App) { session.Connect(a, "", nil) })
	add(a.Connect != nil && !a.OneServer, "Join a server", "Paste an invite, type an address, or go back to a recent server.", showJoin)
	add(a.Connect != nil && a.Browse != nil, "Find LAN games", "Games on this network appear by themselves.", showLANGames)
	add(a.Host != nil, "Host a game", "For others on this network, or for friends anywhere.", session.AskWhoCanCome)
	add(a.KeepsRecord(), "Your record", "Medals, bests, your streak and recent results.", solo.ShowRecord)
	add(a.Replays != nil, "Replays", "Watch your recent matches again.", showReplays)
	add(true, "Settings", "Your name, colour, theme and keys.", settings.Show)
	add(true, "Quit", "", (*shell.App).Quit)
	return rows
}

func describeOffline(o prefs.Offline, best prefs.Best) string {
	mode := widget.Sentence(o.Mode.String())
	if o.Cup > 0 {
		mode = "A cup of " + rules.CupLength(o.Cup)
	}
	if o.Players > 1 {
		return fmt.Sprintf("%s for %d at this keyboard.", mode, o.Players)
	}
	bots := text.Count(o.Settings().Fill-o.Players, o.Level.String()+" bot")
	return mode + " against " + bots + "." + widget.If(best.Score > 0 && o.Cup == 0 && !o.FitMap, fmt.Sprintf(" Your best score is %d.", best.Score), "")
}

func (t *title) Draw(whole widget.Area) {
	const menuWidth = 23
	a, rows := t.app, t.list.Len()
	scale := logoScale(whole.W, whole.H-rows-shell.FooterRows-1)
	logoRows := max(1, scale*ringHeight)
	area := whole.Middle(whole.W, logoRows+rows+shell.FooterRows+4)
	still := !a.Animated() || a.Top() != t
	a.RedrawAt(t.logo.draw(area.Part(0, 0, area.W, logoRows), scale, time.Now(), still))

	body := area.Part(0, logoRows, area.W, area.H-logoRows-shell.FooterRows)
	t.list.Draw(body.Below(min(1, body.H-rows)).Middle(menuWidth, rows), true)
	footer := area.Below(area.H - shell.FooterRows)
	hints := append(a.ListHints(footer, t.list, ""), a.Hint(keymap.Help, "keys", a.ShowHelp))
	a.DrawFooter(footer, t.list.Selected().Help, hints...)
}

func (t *title) Key(ev *tcell.EventKey) {
	t.logo.runOn()
	if keys.Of(ev).InLatin() == "q" {
		t.app.Quit()
		return
	}
	back := t.app.ListKey(t.list, ev)
	if back {
		t.list.Select("Quit")
	}
}

func (t *title) Typing() bool { return false }
func (t *title) Close()       {}

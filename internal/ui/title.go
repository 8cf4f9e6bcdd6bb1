package ui

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
)

// title is the first screen.
type title struct {
	sheet
	logo logo
}

func newTitle(a *app) *title {
	t := &title{logo: newLogo()}
	t.sheet = *a.newSheet("", t.rows)
	return t
}

func (t *title) rows() (rows []menu.Row) {
	a := t.app
	add := func(able bool, label, help string, choose func()) {
		if able {
			rows = append(rows, menu.Row{Label: label, Help: help, Choose: choose})
		}
	}
	last := a.History.Offline
	add(a.Offline != nil, "Play now", describeOffline(last, a.History.Best(last.Kind)), func() { a.playOffline(last) })
	add(a.Offline != nil, "Set up a game", "Choose the mode, map, speed and bots, for up to four at this keyboard.", a.setUpOffline)
	add(a.bound, "Play now", "Join a game that is open to all.", func() { a.connect("", (*visit).quickPlay) })
	add(a.bound, "Rooms", "See who is playing, or make a room.", func() { a.connect("", nil) })
	add(a.Connect != nil && !a.bound, "Join a server", "Type an address, or go back to a recent server.", a.askAddress)
	add(a.Connect != nil && a.Browse != nil, "Find LAN games", "Games on this network appear by themselves.", a.findLAN)
	add(a.Host != nil, "Host a LAN game", "Others on this network will see your game and can join it.", a.hostLAN)
	add(a.Replays != nil, "Replays", "Watch your recent matches again.", a.showReplays)
	add(true, "Settings", "Your name, colour, theme and keys.", a.showSettings)
	add(true, "Quit", "", a.quit)
	return rows
}

func describeOffline(o prefs.Offline, best prefs.Best) string {
	about := fmt.Sprintf("%s against %s", sentence(o.Mode.String()), text.Count(o.Settings().Fill-o.Players, o.Level.String()+" bot"))
	if o.Players > 1 {
		return fmt.Sprintf("%s for %d at this keyboard.", sentence(o.Mode.String()), o.Players)
	}
	if best.Score > 0 {
		return fmt.Sprintf("%s. Your best score is %d.", about, best.Score)
	}
	return about + "."
}

func (t *title) draw(whole menu.Area, now time.Time) (again time.Time) {
	const menuWidth = 23
	a, rows := t.app, t.list.Len()
	scale := logoScale(whole.W, whole.H-rows-footRows-2)
	logoRows := max(1, scale*ringHeight)
	area := whole.Middle(whole.W, logoRows+rows+footRows+4)
	still := a.Settings.ReducedMotion || a.LowBandwidth || a.top() != t
	again = t.logo.draw(area.Part(0, 0, area.W, logoRows), scale, now, still)

	body := area.Part(0, logoRows, area.W, area.H-logoRows-footRows)
	t.list.Draw(body.Middle(menuWidth, rows), true)
	foot := area.Below(area.H - footRows)
	hints := append(a.listHints(foot, t.list, ""), a.hint(keys.Help, "keys", a.showHelp))
	a.drawFoot(foot, now, t.list.Selected().Help, hints...)
	return again
}

func (t *title) key(ev *tcell.EventKey) {
	t.logo.nudge()
	switch {
	case keys.Of(ev) == "q":
		t.app.quit()
	case t.app.listKey(t.list, ev):
		t.list.Select("Quit")
	}
}

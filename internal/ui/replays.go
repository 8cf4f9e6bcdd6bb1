package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client/replay"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// showReplays lists the recent matches.
func (a *app) showReplays() {
	var entries []replay.Entry
	note := "Reading…"
	page := a.newSheet("Replays", func() (rows []menu.Row) {
		if len(entries) > 0 {
			rows = append(rows, a.heading(a.replayCells("When", "Room", "Mode", "Map", "Length", "Place")))
		}
		for _, e := range entries {
			rows = append(rows, a.replayRow(e))
		}
		return rows
	})
	page.note = func() string { return note }
	a.push(page)
	a.spawn(func() {
		found, err := a.Replays()
		a.post(func() {
			if entries, note = found, pick(len(found) == 0, "Nothing yet. Your recent matches will be kept here.", ""); err != nil {
				note = sentence(err.Error())
			}
		})
	})
}

func (a *app) replayCells(texts ...string) (cells []menu.Cell) {
	for i, width := range []int{13, 0, 8, 10, -6, -9} {
		cells = append(cells, menu.Cell{Text: texts[i], Style: a.theme.Text, Width: width})
	}
	return cells
}

func (a *app) replayRow(e replay.Entry) menu.Row {
	when := e.Started.Local().Format("Jan _2 15:04")
	if e.Err != nil {
		return menu.Row{
			ID: e.Path, Cells: a.replayCells(when, filepath.Base(e.Path), "", "", "", "unusable"),
			Choose: func() { a.fail("Cannot play it", e.Err) },
		}
	}
	place := "watched"
	if i := slices.IndexFunc(e.Placings, func(p lobby.Placing) bool { return slices.Contains(e.Mine, p.Seat) }); i >= 0 {
		place = fmt.Sprintf("%d of %d", e.Placings[i].Place, len(e.Placings))
	}
	return menu.Row{
		ID: e.Path, Cells: a.replayCells(when, e.Room, e.Rules.Mode.String(), e.Map, clock(e.Length), pick(e.CutShort, "cut short", place)),
		Help: e.Path, Choose: func() { a.openReplay(e.Path) },
	}
}

func (a *app) openReplay(path string) {
	list := a.top()
	a.spawn(func() {
		r, err := a.OpenReplay(path)
		a.post(func() {
			switch {
			case a.top() != list:
			case err != nil:
				a.fail("Cannot play it", err)
			default:
				a.watch(r)
			}
		})
	})
}

const (
	deathSpeed = 0.25
	// The replay of a death starts this many ticks before it: fewer where the snake will
	// be back in a moment, whether or not its player is.
	leadIn, hurriedLeadIn = 12, 3
)

func (v *visit) replayDeath() {
	a := v.app
	switch clip := a.Recorder.LastDeath(); {
	case clip == nil || v.match.diedAt == 0:
		a.tell("You have not died in this match.")
	case v.playing() && v.match.busy() && !v.match.canPause():
		a.tell("Not while you steer: the match goes on.")
	default:
		viewer, now := a.watch(clip), time.Now()
		hurried := v.playing() && v.view.Room.Settings.Rules.Mode.DropIn() && !v.match.canPause()
		p := viewer.playback
		p.Step(now, int(v.match.diedAt)-int(p.View(now).Match.State.Tick)-pick(hurried, hurriedLeadIn, leadIn))
		p.SetSpeed(now, deathSpeed)
		p.SetPaused(now, false)
		viewer.closed, v.match.deathViewer = v.match.hold(), viewer
	}
}

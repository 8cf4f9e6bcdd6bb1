package home

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/viewer"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

var replayColumns = widget.Columns{13, 0, 8, 10, -6, -9}

// showReplays lists the recent matches.
func showReplays(a *shell.App) {
	var entries []replay.Entry
	note := "Reading…"
	page := a.ShowList("Replays", func() (rows []widget.Row) {
		if len(entries) > 0 {
			rows = append(rows, replayColumns.Heading("When", "Room", "Mode", "Map", "Length", "Place"))
		}
		for _, e := range entries {
			rows = append(rows, replayRow(a, e))
		}
		return rows
	})
	page.Note = func() string { return note }
	a.Go(func() {
		found, err := a.Replays()
		a.Post(func() {
			entries, note = found, widget.If(len(found) == 0, "Nothing yet. Your recent matches will be kept here.", "")
			if err != nil {
				note = widget.Sentence(err.Error())
			}
		})
	})
}

func replayRow(a *shell.App, e replay.Entry) widget.Row {
	when := e.Started.Local().Format("Jan _2 15:04")
	if e.Err != nil {
		return widget.Row{
			ID: e.Path, Cells: replayColumns.Cells(when, filepath.Base(e.Path), "", "", "", "unusable"),
			Choose: func() { a.ShowError("Cannot play it", e.Err.Error()) },
		}
	}
	place := "watched"
	if i := slices.IndexFunc(e.Placings, func(p lobby.Placing) bool { return slices.Contains(e.Mine, p.Seat) }); i >= 0 {
		place = fmt.Sprintf("%d of %d", e.Placings[i].Place, len(e.Placings))
	}
	return widget.Row{
		ID: e.Path, Cells: replayColumns.Cells(when, e.Room, e.Rules.Mode.String(), e.Map, widget.Clock(e.Length), widget.If(e.CutShort, "cut short", place)),
		Help: e.Path, Choose: func() { openReplay(a, e.Path) },
	}
}

func openReplay(a *shell.App, path string) {
	list := a.Top()
	a.Go(func() {
		r, err := a.OpenReplay(path)
		a.Post(func() {
			switch {
			case a.Top() != list: // the player has moved on
			case err != nil:
				a.ShowError("Cannot play it", err.Error())
			default:
				viewer.Show(a, r)
			}
		})
	})
}

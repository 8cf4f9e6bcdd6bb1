package solo

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// ShowRecord opens the player's medals, streak, recent results and bests.
func ShowRecord(a *shell.App) {
	// Nothing here changes while the page is open, and there may be 2,000 bests.
	rows := slices.Concat(summaryRows(a), recentRows(a), bestRows(a), stageRows(a))
	a.ShowList("Your record", func() []widget.Row { return rows }).Status = a.PlayerName
}

func summaryRows(a *shell.App) []widget.Row {
	r, now := &a.Record, time.Now()
	medals, week := r.Medals(), ""
	for ago := 6; ago >= 0; ago-- {
		day := now.UTC().AddDate(0, 0, -ago)
		mark := " - "
		if best := r.Dailies[stage.Date(day)]; best.Tries > 0 {
			mark = stars(a.Theme, best.Medal)
		}
		week += fmt.Sprintf("%.2s %s  ", day.Weekday(), mark)
	}
	row := func(label, value string) widget.Row {
		cells := widget.Columns{13, 0}.Cells(label, value)
		cells[0].Style = a.Theme.Accent
		return widget.Row{ID: label, Cells: cells}
	}
	return []widget.Row{
		row("Ladder", fmt.Sprintf("%s: %d gold, %d silver, %d bronze", starCount(a), medals[stage.Gold], medals[stage.Silver], medals[stage.Bronze])),
		row("Daily streak", fmt.Sprintf("%s (longest: %d)", text.Count(r.Streak.At(now), "day"), r.Streak.Longest)),
		row("Last 7 days", week),
	}
}

// shownGames leaves room for the bests on the first screen. The command stats has the rest.
const shownGames = 8

func recentRows(a *shell.App) []widget.Row {
	columns := widget.Columns{13, 0, -14, -8}
	rows := []widget.Row{widget.Gap(), columns.Heading("When", "Recent results", "", "")}
	for i, g := range a.Record.Recent[:min(len(a.Record.Recent), shownGames)] {
		rows = append(rows, widget.Row{ID: fmt.Sprint("game ", i), Cells: columns.Cells(g.At.Local().Format("Jan _2 15:04"), g.Name, g.String(), g.Rank())})
	}
	return widget.If(len(a.Record.Recent) > 0, rows, nil)
}

func bestRows(a *shell.App) []widget.Row {
	columns := widget.Columns{0, -6, -7, -8}
	rows := []widget.Row{widget.Gap(), columns.Heading("Bests in games that you set up", "Score", "Length", "Wins")}
	for i, b := range slices.Backward(a.History.Bests) {
		rows = append(rows, widget.Row{ID: fmt.Sprint("best ", i), Cells: columns.Cells(b.Describe(), fmt.Sprint(b.Score), fmt.Sprint(b.Longest), fmt.Sprint(b.Wins))})
	}
	return widget.If(len(a.History.Bests) > 0, rows, nil)
}

func stageRows(a *shell.App) (rows []widget.Row) {
	columns := widget.Columns{0, -6, -14, -8}
	for _, s := range stage.Ladder() {
		if best := a.Record.Best(s); best.Medal > stage.NoMedal {
			cells := columns.Cells(s.Title(), fmt.Sprint(best.Tries), best.String(), stars(a.Theme, best.Medal))
			cells[3].Style = a.Theme.Warning
			rows = append(rows, widget.Row{ID: "stage " + s.ID, Cells: cells})
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return append([]widget.Row{widget.Gap(), columns.Heading("Bests on the ladder", "Tries", "Best", "Medal")}, rows...)
}

package solo

import (
	"fmt"

	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

var ladderColumns = widget.Columns{-2, 0, 6}

// A ladder is the page that lists the stages.
type ladder struct {
	*shell.ListPage
	app *shell.App
	// next is where the cursor was last put. It follows the player up the ladder.
	next *stage.Stage
}

// ShowLadder opens the list of stages.
func ShowLadder(a *shell.App) {
	l := &ladder{app: a}
	l.ListPage = a.NewListPage("Ladder", l.rows)
	l.Status, l.Side = func() string { return starCount(a) }, l.drawSide
	l.OnClose = a.ClearPageToast
	a.Push(l)
}

func (l *ladder) rows() (rows []widget.Row) {
	a := l.app
	for _, s := range stage.All() {
		medal := a.Record.Best(s).Medal
		row := widget.Row{ID: s.ID, Help: s.Idea, Choose: func() { Play(a, s) }}
		row.Cells = ladderColumns.Cells(widget.If(s.Number > 0, fmt.Sprint(s.Number), ""), s.Name, stars(a.Theme, medal))
		row.Cells[2].Style = widget.If(medal > stage.NoMedal, a.Theme.Warning, a.Theme.Dim)
		if width, _ := a.Size(); width-2 < shell.TwoColumnWidth { // the goal is not beside the list
			row.Choose = func() { Show(a, s) }
		}
		if !a.Record.IsOpen(s) {
			row.Cells[1].Style, row.Cells[2].Text = a.Theme.Dim, "locked"
			row.Choose = func() { a.Warn(fmt.Sprintf("Win a medal in stage %d or %d to open this one.", s.Number-2, s.Number-1)) }
		}
		rows = append(rows, row)
	}
	return rows
}

func (l *ladder) Draw(whole widget.Area) {
	if next := l.app.Record.Next(); next != l.next && next != nil {
		l.next = next
		l.List.Select(next.ID)
	}
	l.ListPage.Draw(whole)
}

func (l *ladder) drawSide(area widget.Area) {
	for _, s := range stage.All() {
		if s.ID == l.List.Selected().ID {
			drawGoal(drawStage(area, s, goalRows), s, l.app.Record.Best(s))
		}
	}
}

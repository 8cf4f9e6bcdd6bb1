package solo

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// Next returns what Play now leads to. With every medal won, that is the daily challenge.
func Next(a *shell.App) *stage.Stage {
	if s := a.Record.Next(); s != nil {
		return s
	}
	return stage.DailyAt(time.Now())
}

// A briefing is the page that says what a stage is about.
type briefing struct {
	*shell.ListPage
	app   *shell.App
	stage *stage.Stage
}

// Show opens a stage's briefing. The first game explains itself and a bot needs none, so those start at once.
func Show(a *shell.App, s *stage.Stage) {
	if s.Kind == stage.FirstGame || a.Bot != nil {
		Play(a, s)
		return
	}
	b := &briefing{app: a, stage: s}
	b.ListPage = a.NewListPage(s.Title(), b.rows)
	b.OnClose = a.ClearPageToast
	a.Push(b)
}

func (b *briefing) rows() []widget.Row {
	a, s := b.app, b.stage
	rows := []widget.Row{a.Button("Play", func() { Play(a, s) })}
	if s.Kind == stage.Daily {
		rows[0].Help = "The same for everyone, until " + time.Now().Truncate(stage.Day).Add(stage.Day).Local().Format("15:04") + ". Your best try counts."
	}
	if canShare(a, s) {
		rows = append(rows, shareRow(a, s))
	}
	return rows
}

func shareRow(a *shell.App, daily *stage.Stage) widget.Row {
	return widget.Row{Label: "Copy my result", Help: "Copies the line above, to paste to friends.", Choose: func() {
		a.CopyAndSay(a.Record.Share(daily, time.Now()))
	}}
}

func canShare(a *shell.App, s *stage.Stage) bool {
	return s.Kind == stage.Daily && a.Record.Best(s).Tries > 0
}

// drawShare puts a daily challenge's line at the foot of a page, where it can be selected by hand.
// It returns the area above.
func drawShare(a *shell.App, body widget.Area, s *stage.Stage) widget.Area {
	if !canShare(a, s) {
		return body
	}
	lines := body.Wrap(a.Record.Share(s, time.Now()))
	top := body.H - len(lines)
	for i, line := range lines {
		body.Centre(top+i, body.Theme.Text.Bold(true), line)
	}
	return body.Part(0, 0, body.W, top)
}

func (b *briefing) Draw(whole widget.Area) {
	a, s, t := b.app, b.stage, whole.Theme
	body, footer := shell.DrawHeader(whole, s.Title(), status(a, s))
	left, right := shell.Split(drawShare(a, body, s), max(shell.ListWidth, body.W*2/5))
	// On a short screen the idea and the goal give way to the menu.
	words := left.Part(2, 0, left.W-2, left.H-b.List.Len()-1)
	y := words.Paragraph(0, t.Text, s.Idea) + 1
	drawGoal(words.Below(y), s, a.Record.Best(s))
	b.List.Draw(left.Below(min(y+goalRows, words.H)+1), true)
	drawStage(right, s, 0)
	a.DrawFooter(footer, b.List.Selected().Help, a.ListHints(footer, b.List, "back")...)
}

// status is for the right of a heading.
func status(a *shell.App, s *stage.Stage) string {
	switch days := a.Record.Streak.At(time.Now()); {
	case s.Kind == stage.FirstGame: // its stars are not the ladder's
		return ""
	case s.Kind == stage.OnLadder:
		return starCount(a)
	case days > 0:
		return s.ID + ", streak: " + text.Count(days, "day")
	}
	return s.ID
}

func starCount(a *shell.App) string {
	won, all := a.Record.Stars()
	return fmt.Sprintf("%d of %d stars", won, all)
}

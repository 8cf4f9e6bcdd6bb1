package solo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// stars shows a medal: one star for bronze, two for silver and three for gold.
func stars(t *theme.Theme, m stage.Medal) string {
	area := widget.Area{Theme: t}
	return strings.Repeat(area.Glyph("★", "*"), int(m)) + strings.Repeat(area.Glyph("☆", "."), int(stage.Gold-m))
}

// limit says what a medal takes.
func limit(g stage.Goal, m stage.Medal) string {
	switch {
	case !g.IsRace():
		return g.Needs(m)
	case g.Limit(m) == 0:
		return "none lost"
	}
	return widget.If(g.Cost == stage.Seconds, "within ", "at most ") + g.Needs(m)
}

// goalRows is the most that drawGoal takes.
const goalRows = 6

// drawGoal shows the task, the medals and the player's best.
func drawGoal(area widget.Area, s *stage.Stage, best record.Best) {
	t := area.Theme
	y := area.Paragraph(0, t.Text.Bold(true), s.Task())
	for m := stage.Bronze; m <= stage.Gold; m, y = m+1, y+1 {
		won := best.Medal >= m
		x := area.Print(0, y, widget.If(won, t.Warning, t.Dim), stars(t, m))
		area.Print(x, y, widget.If(won, t.Text, t.Dim), fmt.Sprintf(" %-7s %s", m, limit(s.Goal, m)))
	}
	if best.Tries > 0 {
		area.Print(0, y, widget.If(best.Medal > stage.NoMedal, t.Good, t.Dim), fmt.Sprintf("Your best: %v (%s)", best.Result, best.TriesText()))
	}
}

// drawStage shows the map and what kind of game it is, and returns the area below, which has at least spare rows.
func drawStage(area widget.Area, s *stage.Stage, spare int) widget.Area {
	const factRows = 2
	preview := area.Part(0, 0, area.W, min(area.H-spare-factRows, area.W*3/10))
	board.Preview(area.Canvas, preview.X, preview.Y, preview.W, preview.H, s.Map, area.Theme)
	for i, line := range area.Wrap(facts(s)) {
		area.Centre(preview.H+i, area.Theme.Dim, line)
	}
	return area.Below(preview.H + factRows)
}

func facts(s *stage.Stage) string {
	parts := []string{fmt.Sprintf("%.0f moves/s", float64(time.Second)/float64(s.Period))}
	switch {
	case !s.Rules.Mode.DropIn():
		parts = append(parts, s.Rules.Mode.String())
	case !s.Respawn:
		parts = append(parts, "one life")
	}
	if len(s.Rivals) > 0 {
		noun := "rival"
		if level := s.Rivals[0]; !slices.ContainsFunc(s.Rivals, func(l bots.Level) bool { return l != level }) {
			noun = level.String() + " rival"
		}
		parts = append(parts, text.Count(len(s.Rivals), noun))
	}
	return strings.Join(parts, ", ")
}

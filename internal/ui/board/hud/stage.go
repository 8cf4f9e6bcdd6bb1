package hud

import (
	"strings"

	"github.com/snakewire/snakewire/internal/ui/board/canvas"
)

// drawGoalRow takes the place of the scores. On a narrow screen the bar shrinks first.
func (h hud) drawGoalRow() {
	const longestBar, stars = 20, 3
	s, p := h.Options.Stage, h.Palette
	progress := canvas.Line{h.Bold(s.Progress, p.Text), canvas.Space}
	medals := canvas.Line{
		canvas.Space, h.Bold(strings.Repeat(h.Glyph("★", "*"), s.Medals), p.Warning),
		h.Dim(strings.Repeat(h.Glyph("☆", "."), stars-s.Medals)), canvas.Space, h.Plain(s.Next),
	}
	width := max(0, min(longestBar, h.W-2-progress.Width()-medals.Width()))
	full := int(min(max(s.Share, 0), 1) * float64(width))
	bar := canvas.Line{h.Text(strings.Repeat(h.Glyph("━", "="), full), p.Good), h.Text(strings.Repeat(h.Glyph("┄", "."), width-full), p.Border)}
	row := append(append(progress, bar...), medals...)
	h.Write(max(0, min(h.Field.Min.X, h.W-row.Width())), h.Below, h.W, row...)
}

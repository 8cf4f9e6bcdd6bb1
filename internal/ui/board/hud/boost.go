package hud

import (
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
)

// boostGauge shows the cells that the followed snake has to spend. Players who share a keyboard have none.
func (h hud) boostGauge() canvas.Line {
	const width = 6
	if !h.State.Rules.Boost || !h.Alive(h.Focus) || len(h.Room.Seats) > 1 {
		return nil
	}
	s, label, colour := &h.Snakes[h.Focus], h.Dim("boost "), h.Palette.Accent
	spare := min(len(s.Body)-game.StartLength, width)
	switch {
	case s.Boosting:
		label, colour = h.Bold("BOOST ", h.Palette.Warning), h.Palette.Warning
	case spare <= 0 && s.Confirmed.Fuel > 0:
		spare = 1
	case spare <= 0:
		return canvas.Line{h.Dim("eat to boost")}
	}
	spare = max(spare, 0)
	return canvas.Line{
		label,
		h.Text(strings.Repeat(h.Glyph("━", "="), spare), colour),
		h.Text(strings.Repeat(h.Glyph("┄", "."), width-spare), h.Palette.Border),
	}
}

package session

import (
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// drawRoster names the players in a few rows, for a crowd that the room's list cannot show at
// once. It returns the rows that it took.
func (s *Page) drawRoster(area widget.Area) int {
	t, room := area.Theme, s.view.Room
	people := slices.DeleteFunc(slices.Clone(room.Occupants), func(o lobby.Occupant) bool { return o.Bot })
	var names []widget.Cell
	ready := 0
	for _, o := range people {
		name := widget.Cell{Text: o.Name, Style: s.colourOf(o.Player)}
		if s.member(o.Member).Ready {
			name.Text += area.Glyph("✓", "+")
			ready++
		}
		names = append(names, name)
	}
	if bots := len(room.Occupants) - len(people); bots > 0 {
		names = append(names, widget.Cell{Text: text.Count(bots, "bot"), Style: t.Dim})
	}
	area.Rule(0, fmt.Sprintf("%d of %d ready", ready, len(people)))
	const gap, moreWidth = 2, len("and 32 more")
	x, y := 0, 1
	for i, name := range names {
		end := x + area.Width(name.Text)
		if x > 0 && end > area.W && y < area.H-1 {
			x, y, end = 0, y+1, end-x
		}
		if y >= area.H-1 && end+widget.If(i < len(names)-1, gap+moreWidth, 0) > area.W {
			area.Print(x, y, t.Dim, fmt.Sprintf("and %d more", len(names)-i))
			break
		}
		x = area.Print(x, y, name.Style, name.Text) + gap
	}
	return y + 1
}

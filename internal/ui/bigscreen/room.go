package bigscreen

import (
	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/bigtext"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// A column of standings is from minColumn to maxColumn wide, with a gap after it.
const minColumn, maxColumn, gap = 36, 60, 4

// A Room is what the big screen shows between matches.
type Room struct {
	Headline string
	// Caption says what the figures are, and Status what the room is waiting for.
	Caption, Status string
	// Entries are best first.
	Entries []Entry
	WaysIn  []picture.WayIn
}

// An Entry is a player in the standings.
type Entry struct {
	Name, Figure string
	Style        tcell.Style
}

// Draw fills the area.
func (r Room) Draw(whole widget.Area) {
	t, y := whole.Theme, 1
	big := !t.ASCII && t.Depth >= theme.Colours256
	if headline := bigtext.Of(r.Headline, 2*whole.W); big && headline.Width() <= whole.W {
		for _, row := range headline {
			whole.Centre(y, t.Accent, row)
			y++
		}
	} else {
		whole.Centre(y, t.Accent, r.Headline)
		y++
	}
	whole.Centre(y, t.Dim, r.Caption)
	bottom := whole.H - len(r.WaysIn) - 1
	r.drawEntries(whole.Part(2, y+2, whole.W-4, bottom-y-4), big)
	whole.Centre(bottom-2, t.Good, r.Status)
	for i, way := range r.WaysIn {
		x := max(0, whole.W-whole.Width(way.Label+" "+way.Command)) / 2
		whole.Print(whole.Print(x, bottom+i, t.Dim, way.Label+" "), bottom+i, t.Accent.Bold(true), way.Command)
	}
}

// drawEntries uses big letters for as many of the leaders as leave a row for each of the others.
func (r Room) drawEntries(area widget.Area, big bool) {
	entries, perColumn := r.Entries, max(1, area.H/bigtext.Height)
	columns := max(1, min((len(entries)+perColumn-1)/perColumn, (area.W+gap)/(minColumn+gap)))
	width := min(maxColumn, (area.W+gap)/columns-gap)
	left := (area.W + gap - columns*(width+gap)) / 2
	for c := range columns {
		column := area.Part(left+c*(width+gap), 0, width, area.H)
		for y := 0; len(entries) > 0 && y < area.H; entries = entries[1:] {
			e, rowsLeft := entries[0], area.H-y+(columns-1-c)*area.H
			if big && rowsLeft-bigtext.Height >= len(entries)-1 {
				if y+bigtext.Height > area.H && c < columns-1 {
					break
				}
				figure := bigtext.Of(e.Figure, width)
				for row, name := range bigtext.Of(e.Name, width-figure.Width()-2) {
					drawEnds(column, y+row, e.Style, name, figure[row])
				}
				y += bigtext.Height
			} else {
				drawEnds(column, y, e.Style.Bold(true), e.Name, e.Figure+" ")
				y, big = y+1, false
			}
		}
	}
}

func drawEnds(area widget.Area, y int, style tcell.Style, name, figure string) {
	area.Print(0, y, style, name)
	area.Print(area.W-area.Width(figure), y, area.Theme.Text, figure)
}

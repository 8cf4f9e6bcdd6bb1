package bigscreen

import (
	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/bigtext"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// A column of standings is from minColumn to maxColumn wide, with a gap after it.
const minColumn, maxColumn, gap = 36, 60, 8

// minRowsForAddress is the height from which the address is repeated in big letters.
const minRowsForAddress = 30

// A Room is what the big screen shows between matches.
type Room struct {
	Headline string
	// Caption says what the figures are, and Status what the room is waiting for.
	Caption, Status string
	// Entries are best first.
	Entries []Entry
	WayIn   picture.WayIn
}

// An Entry is a player in the standings.
type Entry struct {
	Name, Figure string
	Style        tcell.Style
}

// Draw fills the area.
func (r Room) Draw(whole widget.Area) {
	t := whole.Theme
	big := canvas.HasPixels(t)
	top := 1 + drawCentred(whole.Below(1), t.Accent, r.Headline, big)
	whole.Centre(top, t.Dim, r.Caption)

	way, bottom := r.WayIn, whole.H-2
	x := max(0, whole.W-whole.Width(way.Label+" "+way.Command)) / 2
	whole.Print(whole.Print(x, bottom, t.Dim, way.Label+" "), bottom, t.Accent.Bold(true), way.Command)
	if big && whole.H >= minRowsForAddress && fitsBig(whole, way.Address) {
		bottom -= bigtext.Height
		drawCentred(whole.Below(bottom), t.Text, way.Address, true)
	}
	whole.Centre(bottom-2, t.Good, r.Status)
	r.drawEntries(whole.Part(2, top+2, whole.W-4, bottom-top-4), big)
}

func fitsBig(area widget.Area, text string) bool {
	line := bigtext.Of(text, 2*area.W)
	return line[0] != "" && line.Width() <= area.W
}

// drawCentred writes text at the top of the area, and returns the rows that it took.
func drawCentred(area widget.Area, style tcell.Style, text string, big bool) int {
	if !big || !fitsBig(area, text) {
		area.Centre(0, style, text)
		return 1
	}
	for y, row := range bigtext.Of(text, area.W) {
		area.Centre(y, style, row)
	}
	return bigtext.Height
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

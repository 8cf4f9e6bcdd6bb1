package hud

import (
	"image"
	"strconv"

	"github.com/snakewire/snakewire/internal/ui/bigtext"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
)

// drawBigScreen draws the panel, and the ways in on those of the last rows that the board has left.
func (h hud) drawBigScreen() {
	if !h.Panel.Empty() {
		h.drawBigPanel()
	}
	ways := h.Options.Big.WaysIn
	ways = ways[:min(len(ways), max(0, h.H-h.Below-1))]
	for i, way := range ways {
		h.WriteCentred(h.Bounds(), h.H-len(ways)+i, canvas.Line{h.Dim(way.Label + " "), h.Bold(way.Command, h.Palette.Accent)})
	}
}

// drawBigPanel has as many of the leaders in big letters as leave room for the rest and the kill feed.
func (h hud) drawBigPanel() {
	const feedRows, minLeaders = 5, 3
	r, y := image.Rect(h.Panel.Min.X+1, h.Panel.Min.Y, h.Panel.Max.X-1, h.Panel.Max.Y), h.Panel.Min.Y
	if h.State.Rules.Mode.DropIn() {
		h.drawHeading(r, y, "points")
	} else {
		h.drawHeading(r, y, "rounds won")
	}
	y++
	if teams := h.teamScores(); teams != nil {
		h.Write(r.Min.X, y, r.Dx(), teams...)
		y += 2
	}
	end := r.Max.Y - feedRows - 1
	leaders := max(minLeaders, (end-y-len(h.Ranking))/(bigtext.Height-1))
	for i, p := range h.Ranking {
		figure, colour := strconv.Itoa(int(p.Rounds)), h.Colour(p.Player)
		if h.State.Rules.Mode.DropIn() {
			figure = strconv.Itoa(int(p.Score))
		} else if !h.Alive(p.Seat) && h.State.Playing() {
			colour = h.Palette.Dim
		}
		switch {
		case i < leaders && h.Pixels:
			big := bigtext.Of(figure, r.Dx())
			for row, name := range bigtext.Of(p.Name, r.Dx()-big.Width()-2) {
				h.drawEnds(r, y+row, h.Text(name, colour), h.Plain(big[row]))
			}
			y += bigtext.Height
		case y < end:
			h.drawEnds(r, y, h.Bold(p.Name, colour), h.Plain(figure+" "))
			y++
		}
	}
	kills := h.killFeed(false)
	h.drawSection(r, y+1, "kills", kills[:min(len(kills), max(0, r.Max.Y-y-2))])
}

// drawEnds writes at both ends of a row.
func (h hud) drawEnds(r image.Rectangle, y int, left, right canvas.Span) {
	x := r.Max.X - canvas.Line{right}.Width()
	h.Write(r.Min.X, y, x-r.Min.X-1, left)
	h.Write(x, y, r.Dx(), right)
}

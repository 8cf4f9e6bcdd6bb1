package hud

import (
	"image"
	"strconv"

	"github.com/snakewire/snakewire/internal/ui/bigtext"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/lobby"
)

// drawBigScreen draws the panel, and the way in on the last row unless the scores need it.
func (h hud) drawBigScreen() {
	if !h.Panel.Empty() {
		h.drawBigPanel()
	}
	if way := h.Options.Big.WayIn; !h.Panel.Empty() || h.Below+1 < h.H {
		h.WriteCentred(h.Bounds(), h.H-1, canvas.Line{h.Dim(way.Label + " "), h.Bold(way.Command, h.Palette.Accent)})
	}
}

// drawBigPanel has as many of the leaders in big letters as leave room for the rest and the kill feed.
// It shows the live match beside a replay too.
func (h hud) drawBigPanel() {
	const feedRows, minLeaders = 5, 3
	live := h.Options.Big.Live
	ranking := lobby.Rank(live.State)
	r, y := image.Rect(h.Panel.Min.X+1, h.Panel.Min.Y, h.Panel.Max.X-1, h.Panel.Max.Y), h.Panel.Min.Y
	if h.State.Rules.Mode.DropIn() {
		h.drawHeading(r, y, "points")
	} else {
		h.drawHeading(r, y, "rounds won")
	}
	y++
	if teams := h.teamScores(ranking); teams != nil {
		h.Write(r.Min.X, y, r.Dx(), teams...)
		y += 2
	}
	end := r.Max.Y - feedRows - 1
	leaders := max(minLeaders, (end-y-len(ranking))/(bigtext.Height-1))
	for i, p := range ranking {
		figure, colour := strconv.Itoa(int(p.Rounds)), h.Colour(p.Player)
		if h.State.Rules.Mode.DropIn() {
			figure = strconv.Itoa(int(p.Score))
		} else if !live.State.Snake(p.Seat).Alive && live.State.Playing() {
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
	kills := h.killFeed(live.Deaths, false)
	h.drawSection(r, y+1, "kills", kills[:min(len(kills), max(0, r.Max.Y-y-2))])
}

// drawEnds writes at both ends of a row.
func (h hud) drawEnds(r image.Rectangle, y int, left, right canvas.Span) {
	x := r.Max.X - canvas.Line{right}.Width()
	h.Write(r.Min.X, y, x-r.Min.X-1, left)
	h.Write(x, y, r.Dx(), right)
}

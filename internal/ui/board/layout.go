package board

import (
	"image"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/hud"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
)

const (
	// The smallest terminal shows about 14×7 cells: enough to steer by.
	minColumns, minRows          = 30, 10
	minPanelWidth, maxPanelWidth = 27, 40
	// These fit five and ten big letters beside a score.
	minBigPanelWidth, maxBigPanelWidth = 36, 56
)

// layOut chooses the largest cells at which the whole map fits. If it does not fit, the
// field scrolls: with large cells for one player, and small ones for several or a spectator.
func layOut(c *canvas.Canvas, view player.View, big *picture.Big) picture.Layout {
	m := view.Match.State.Map
	// The border takes two columns and two rows, and the scores a row.
	space := image.Pt(c.W-2, 2*(c.H-3))
	l := picture.Layout{Cells: image.Pt(m.Width(), m.Height())}
	l.Scale = min(space.X/l.Cells.X, space.Y/l.Cells.Y, 6)
	if besidePanel := (space.X - 1 - minBigPanelWidth) / l.Cells.X; big != nil && besidePanel >= 2 {
		l.Scale = min(l.Scale, besidePanel)
	}
	if c.LowBandwidth { // the bytes sent grow with a cell's area
		l.Scale = min(l.Scale, 2)
	}
	if !c.Pixels {
		l.Scale &^= 1
	}
	if l.Scale == 0 {
		l.Scale, l.Scrolls = 2, true
		if c.Pixels && (view.Room == nil || len(view.Room.Seats) != 1 || space.X < 60 || space.Y < 30) {
			l.Scale = 1
		}
		l.Cells = image.Pt(min(l.Cells.X, space.X/l.Scale), min(l.Cells.Y, space.Y/l.Scale))
	}

	border := image.Pt(l.Cells.X*l.Scale+2, (l.Cells.Y*l.Scale+1)/2+2)
	total := border
	width, rows := min(c.W-border.X-1, maxPanelWidth), hud.PanelRows
	if big != nil {
		width, rows = min(c.W-border.X-1, maxBigPanelWidth), c.H
	} else if l.Scale == 1 { // a large map has many players to list
		rows *= 2
	}
	if width >= minPanelWidth {
		total = image.Pt(border.X+1+width, max(border.Y, min(c.H-1, rows)))
		l.Panel = image.Rect(border.X+1, 0, total.X, total.Y)
	}
	corner := image.Pt((c.W-total.X)/2, (c.H-1-total.Y)/2)
	l.Field = image.Rectangle{Max: border}.Add(corner).Add(image.Pt(0, (total.Y-border.Y)/2)).Inset(1)
	l.Panel, l.Below = l.Panel.Add(corner), corner.Y+total.Y
	return l
}

// Fits reports whether a terminal is large enough to show a match.
func Fits(columns, rows int) bool { return columns >= minColumns && rows >= minRows }

package field

import (
	"image"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A minimap is a whole map, made small.
type minimap struct {
	*canvas.Canvas
	// cells is the map's size, and dots its size here: in pixels, or else in characters.
	cells, dots image.Point
	// corner and size are in characters.
	corner, size image.Point
}

// newMinimap keeps a map's shape within space, which is in characters.
func newMinimap(c *canvas.Canvas, of *game.Map, space image.Point) minimap {
	m := minimap{Canvas: c, cells: image.Pt(of.Width(), of.Height())}
	if scale := min(space.X/m.cells.X, 2*space.Y/m.cells.Y); scale > 0 {
		m.dots = m.cells.Mul(scale)
	} else if space.X*m.cells.Y < 2*space.Y*m.cells.X {
		m.dots = image.Pt(space.X, max(1, space.X*m.cells.Y/m.cells.X))
	} else {
		m.dots = image.Pt(max(1, 2*space.Y*m.cells.X/m.cells.Y), 2*space.Y)
	}
	m.size = image.Pt(m.dots.X, (m.dots.Y+1)/2)
	if !c.Pixels {
		m.dots = m.size
	}
	return m
}

// plot draws a cell, over any others that share its dot.
func (m *minimap) plot(p game.Point, colour theme.RGB, mark string) {
	from := image.Pt(int(p.X)*m.dots.X/m.cells.X, int(p.Y)*m.dots.Y/m.cells.Y)
	to := image.Pt(int(p.X+1)*m.dots.X/m.cells.X, int(p.Y+1)*m.dots.Y/m.cells.Y)
	for y := from.Y; y < max(to.Y, from.Y+1); y++ {
		for x := from.X; x < max(to.X, from.X+1); x++ {
			if m.Pixels {
				m.SetPixel(m.corner.X+x, 2*m.corner.Y+y, colour)
			} else {
				m.Write(m.corner.X+x, m.corner.Y+y, 1, canvas.Span{Text: mark, Fg: colour})
			}
		}
	}
}

func (m *minimap) plotWhere(where func(game.Point) bool, colour theme.RGB, mark string) {
	for y := range int16(m.cells.Y) {
		for x := range int16(m.cells.X) {
			if p := (game.Point{X: x, Y: y}); where(p) {
				m.plot(p, colour, mark)
			}
		}
	}
}

// Preview draws a map in the middle of a cleared canvas, as large as fits.
func Preview(c *canvas.Canvas, of *game.Map) {
	m, p := newMinimap(c, of, image.Pt(c.W, c.H)), c.Palette
	m.corner = image.Pt(c.W, c.H).Sub(m.size).Div(2)
	floor := p.Panel
	if !c.Pixels {
		floor = p.Border
	}
	m.plotWhere(of.Contains, floor, ".")
	if c.Pixels && c.Theme.Depth == theme.TrueColour { // so that a map with no walls still looks like a floor
		for i := range m.dots.X * m.dots.Y {
			if x, y := i%m.dots.X, i/m.dots.X; (x/2+y/2)%2 == 0 {
				c.Tint(m.corner.X+x, 2*m.corner.Y+y, p.Floor, 0.4)
			}
		}
	}
	m.plotWhere(of.Wall, p.Wall.Mix(p.Text, 0.3), "#")
	for _, spawn := range of.Layout().Spawns {
		m.plot(spawn, p.Good, "o")
	}
	for _, pair := range of.Layout().Portals {
		m.plot(pair[0], p.Ghost, "*")
		m.plot(pair[1], p.Ghost, "*")
	}
}

// drawMinimap shows where the camera is, in a corner that the player is not in.
func (r *Renderer) drawMinimap() {
	if !r.Scrolls {
		return
	}
	m, p := newMinimap(&r.Canvas, r.State.Map, image.Pt(r.Field.Dx()/4, r.Field.Dy()/4+1)), r.Palette
	box := r.PlaceBox(m.size.Add(image.Pt(2, 2)), image.Pt(4, 0), image.Pt(4, 4), image.Pt(0, 0))
	r.Box(box, p.Border)
	m.corner = box.Min.Add(image.Pt(1, 1))
	visible := p.Panel.Mix(p.Wall, 0.3)
	if !r.Pixels {
		visible = p.Dim
	}
	m.plotWhere(r.InView, visible, ".")
	m.plotWhere(r.State.Wall, p.Border.Mix(p.Background, 0.2), "#")
	for _, s := range r.Living {
		if !r.Followed(s.Seat) && !r.LowBandwidth {
			m.plot(s.Body[0], s.Colour, "o")
		}
	}
	for _, s := range r.Living {
		if r.Followed(s.Seat) {
			m.plot(s.Body[0], p.Mine, "@")
		}
	}
}

package board

import (
	"image"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// An overview is a whole map, made small.
type overview struct {
	*canvas
	// cells is the map's size, and dots its size here: in pixels, or else in characters.
	cells, dots image.Point
	corner      image.Point
}

// newOverview keeps a map's shape within room, which is in characters.
func newOverview(c *canvas, m *game.Map, room image.Point) overview {
	o := overview{canvas: c, cells: image.Pt(m.Width(), m.Height())}
	if scale := min(room.X/o.cells.X, 2*room.Y/o.cells.Y); scale > 0 {
		o.dots = o.cells.Mul(scale)
	} else if room.X*o.cells.Y < 2*room.Y*o.cells.X {
		o.dots = image.Pt(room.X, max(1, room.X*o.cells.Y/o.cells.X))
	} else {
		o.dots = image.Pt(max(1, 2*room.Y*o.cells.X/o.cells.Y), 2*room.Y)
	}
	if !c.pixels {
		o.dots.Y = (o.dots.Y + 1) / 2
	}
	return o
}

// size is in characters.
func (o overview) size() image.Point {
	if o.pixels {
		return image.Pt(o.dots.X, (o.dots.Y+1)/2)
	}
	return o.dots
}

// plot draws a cell, over any others that share its dot.
func (o overview) plot(p game.Point, colour rgb, mark string) {
	from := image.Pt(int(p.X)*o.dots.X/o.cells.X, int(p.Y)*o.dots.Y/o.cells.Y)
	to := image.Pt(int(p.X+1)*o.dots.X/o.cells.X, int(p.Y+1)*o.dots.Y/o.cells.Y)
	for y := from.Y; y < max(to.Y, from.Y+1); y++ {
		for x := from.X; x < max(to.X, from.X+1); x++ {
			if o.pixels {
				o.paint(o.corner.X+x, 2*o.corner.Y+y, colour, 1)
			} else if spot := o.at(o.corner.X+x, o.corner.Y+y); spot != nil {
				spot.text, spot.fg = mark, colour
			}
		}
	}
}

func (o overview) plotWhere(where func(game.Point) bool, colour rgb, mark string) {
	for y := range int16(o.cells.Y) {
		for x := range int16(o.cells.X) {
			if p := (game.Point{X: x, Y: y}); where(p) {
				o.plot(p, colour, mark)
			}
		}
	}
}

// Preview draws a map in the middle of a box, as large as fits.
func Preview(screen tcell.Screen, x, y, w, h int, m *game.Map, t *theme.Theme) {
	if w <= 0 || h <= 0 {
		return
	}
	var c canvas
	c.reset(w, h, t, false)
	c.erase()
	defer c.flush(screen, x, y)
	if m == nil {
		return
	}
	o, p := newOverview(&c, m, image.Pt(w, h)), c.palette
	o.corner = image.Pt(w, h).Sub(o.size()).Div(2)
	ground := p.Panel
	if !c.pixels {
		ground = p.Border
	}
	o.plotWhere(m.Contains, ground, ".")
	if c.pixels && t.Depth == theme.TrueColour { // so that a map with no walls still looks like a floor
		for i := range o.dots.X * o.dots.Y {
			if x, y := i%o.dots.X, i/o.dots.X; (x/2+y/2)%2 == 0 {
				c.paint(o.corner.X+x, 2*o.corner.Y+y, p.Floor, 0.4)
			}
		}
	}
	o.plotWhere(m.Wall, p.Wall.Mix(p.Text, 0.3), "#")
	for _, spawn := range m.Layout().Spawns {
		o.plot(spawn, p.Good, "o")
	}
	for _, pair := range m.Layout().Portals {
		o.plot(pair[0], p.Ghost, "*")
		o.plot(pair[1], p.Ghost, "*")
	}
}

// drawMinimap shows where the camera is, in a corner that the player is not in.
func (s *scene) drawMinimap() {
	if !s.scrolls {
		return
	}
	o, p := newOverview(s.canvas, s.state.Map, image.Pt(s.field.Dx()/4, s.field.Dy()/4+1)), s.palette
	box := s.clearOfPlayer(o.size().Add(image.Pt(2, 2)), image.Pt(4, 0), image.Pt(4, 4), image.Pt(0, 0))
	s.box(box, p.Border)
	o.corner = box.Min.Add(image.Pt(1, 1))
	seen := p.Panel.Mix(p.Wall, 0.3)
	if !s.pixels {
		seen = p.Dim
	}
	o.plotWhere(s.inView, seen, ".")
	o.plotWhere(s.state.Wall, p.Border.Mix(p.Background, 0.2), "#")
	for _, featured := range []bool{false, true} {
		for seat := range game.Seat(len(s.state.Snakes)) {
			if !s.alive(seat) || s.featured(seat) != featured || s.thrifty && !featured {
				continue
			}
			if featured {
				o.plot(s.body(seat)[0], p.Mine, "@")
			} else {
				o.plot(s.body(seat)[0], s.colourOf(s.state.Snakes[seat].Player), "o")
			}
		}
	}
}

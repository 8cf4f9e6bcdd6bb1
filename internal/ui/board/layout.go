package board

import (
	"image"

	"github.com/snakewire/snakewire/game"
)

const (
	// The smallest terminal shows about 14×7 cells: enough to steer by.
	minColumns, minRows = 30, 10
	minPanel, maxPanel  = 27, 40
	// panelRows is what a panel wants beside a low map.
	panelRows = 22
)

// A layout says where things go on the screen.
type layout struct {
	// scale is a cell's side in pixels: that many columns, and half as many rows.
	scale int
	// cells is how many are in view. Where that is not all, the camera chooses which.
	cells   image.Point
	scrolls bool
	// field is inside the border. panel is empty where there is no room for one.
	field, panel image.Rectangle
	// under is the first row below both.
	under int
}

// arrange takes the largest cells at which the whole map fits. With wide set, a camera
// shows as much as it can, not as large.
func arrange(c *canvas, m *game.Map, wide bool) layout {
	// The border takes two columns and two rows, and the scores a row.
	room := image.Pt(c.w-2, 2*(c.h-3))
	l := layout{cells: image.Pt(m.Width(), m.Height())}
	l.scale = min(room.X/l.cells.X, room.Y/l.cells.Y, 6)
	if c.thrifty { // bytes go with a cell's area
		l.scale = min(l.scale, 2)
	}
	if !c.pixels {
		l.scale &^= 1
	}
	if l.scale == 0 {
		l.scale, l.scrolls = 2, true
		if c.pixels && (wide || room.X < 60 || room.Y < 30) {
			l.scale = 1
		}
		l.cells = image.Pt(min(l.cells.X, room.X/l.scale), min(l.cells.Y, room.Y/l.scale))
	}

	frame := image.Pt(l.cells.X*l.scale+2, (l.cells.Y*l.scale+1)/2+2)
	all, panel := frame, min(c.w-frame.X-1, maxPanel)
	if panel >= minPanel {
		rows := panelRows
		if l.scale == 1 { // a map for many
			rows = 2 * panelRows
		}
		all = image.Pt(frame.X+1+panel, max(frame.Y, min(c.h-1, rows)))
	}
	corner := image.Pt((c.w-all.X)/2, (c.h-1-all.Y)/2)
	l.field = image.Rectangle{Max: frame}.Add(corner).Add(image.Pt(0, (all.Y-frame.Y)/2)).Inset(1)
	if panel >= minPanel {
		l.panel = image.Rect(frame.X+1, 0, all.X, all.Y).Add(corner)
	}
	l.under = corner.Y + all.Y
	return l
}

// aimCamera keeps the snakes that matter near the middle of the view.
func (s *scene) aimCamera() {
	if !s.scrolls {
		s.camera = image.Point{}
		return
	}
	var sum image.Point
	n := 0
	for seat := range s.state.Snakes {
		if seat := game.Seat(seat); s.featured(seat) && s.alive(seat) {
			sum, n = sum.Add(point(s.body(seat)[0])), n+1
		}
	}
	if n == 0 {
		sum, n = s.camera.Add(s.cells.Div(2)), 1
	}
	along := func(camera, target, view, whole int) int {
		centred, slack := target-view/2, view/10
		if s.o.LowBandwidth { // each move sends the whole screen, so make few
			slack = view / 4
		}
		off := max(camera-centred, centred-camera)
		if off > view/3 || off > slack && s.o.LowBandwidth {
			camera = centred
		}
		return min(max(min(max(camera, centred-slack), centred+slack), 0), whole-view)
	}
	aimed := image.Pt(
		along(s.camera.X, sum.X/n, s.cells.X, s.state.Map.Width()),
		along(s.camera.Y, sum.Y/n, s.cells.Y, s.state.Map.Height()))
	if aimed != s.camera {
		s.camera, s.scrolledIn = aimed, s.match.Tick
	}
}

func point(p game.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }

// step returns one unit in a direction.
func step(d game.Dir) image.Point { return point(game.Point{}.Add(d)) }

// corner returns a cell's top left pixel.
func (s *scene) corner(p game.Point) image.Point {
	return point(p).Sub(s.camera).Mul(s.scale).Add(image.Pt(s.field.Min.X, 2*s.field.Min.Y))
}

// spotsOf returns the characters that a cell touches.
func (s *scene) spotsOf(p game.Point) image.Rectangle {
	at := s.corner(p)
	return image.Rect(at.X, at.Y>>1, at.X+s.scale, (at.Y+s.scale+1)>>1)
}

func (s *scene) inView(p game.Point) bool {
	return point(p).Sub(s.camera).In(image.Rectangle{Max: s.cells})
}

// gap is the pixels to the right of a body and below it, which keep its coils apart.
func (s *scene) gap() int {
	if s.scale > 2 && s.pixels {
		return 1
	}
	return 0
}

// centre returns the middle of what stands on a cell, in pixels.
func (s *scene) centre(p game.Point) (x, y float64) {
	at, half := s.corner(p), float64(s.scale-s.gap()-1)/2
	return float64(at.X) + half, float64(at.Y) + half
}

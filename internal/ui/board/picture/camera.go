package picture

import (
	"image"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// A Layout says where things go on the screen. A cell is a square of the map.
type Layout struct {
	// Scale is a cell's side in pixels: that many columns, and half as many rows.
	Scale int
	// Cells is how many are in view. If that is not the whole map, Scrolls is set.
	Cells   image.Point
	Scrolls bool
	// Field is inside the border. Panel is empty where there is no space for one.
	Field, Panel image.Rectangle
	// Below is the first row below both.
	Below int
}

func (c *Context) chooseFocus() {
	own := slices.IndexFunc(c.Room.Seats, c.Alive)
	leader := slices.IndexFunc(c.Ranking, func(p lobby.Placing) bool { return c.Alive(p.Seat) })
	switch current := c.State.Snake(c.Focus); {
	case own >= 0:
		c.Focus = c.Room.Seats[own]
	case c.Options.Following && c.State.Snake(c.Options.Follow) != nil:
		c.Focus = c.Options.Follow
	case current != nil && !current.Alive && current.Death.Tick != 0 &&
		(c.State.Tick < current.Death.Tick+2*DeathTicks || c.Mine(c.Focus) && c.State.Rules.Mode.DropIn()):
		// The camera stays on a death for a moment, and on the player's own until the respawn.
	case leader < 0:
		c.Focus = game.NoSeat
	case !c.Alive(c.Focus) || current.Wins < c.Ranking[leader].Rounds || current.Score < c.Ranking[leader].Score:
		c.Focus = c.Ranking[leader].Seat
	}
}

// moveCamera keeps the followed snakes near the middle of the view.
func (c *Context) moveCamera() {
	if !c.Scrolls {
		c.Camera = image.Point{}
		return
	}
	sum, n := image.Point{}, 0
	for _, s := range c.Living {
		if c.Followed(s.Seat) {
			sum, n = sum.Add(Point(s.Body[0])), n+1
		}
	}
	if n == 0 {
		sum, n = c.Camera.Add(c.Cells.Div(2)), 1
	}
	moved := image.Pt(
		c.scroll(c.Camera.X, sum.X/n, c.Cells.X, c.State.Map.Width()),
		c.scroll(c.Camera.Y, sum.Y/n, c.Cells.Y, c.State.Map.Height()))
	if moved != c.Camera {
		c.Camera, c.ScrolledAt = moved, c.Match.Tick
	}
}

// scroll moves the camera along one axis, on which it shows visible cells out of total.
func (c *Context) scroll(camera, target, visible, total int) int {
	centred, slack := target-visible/2, visible/10
	if c.LowBandwidth { // each scroll sends the whole screen, so make few
		slack = visible / 4
	}
	if off := max(camera-centred, centred-camera); off > visible/3 || off > slack && c.LowBandwidth {
		camera = centred
	}
	return min(max(min(max(camera, centred-slack), centred+slack), 0), total-visible)
}

// Point converts a cell's coordinates.
func Point(p game.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }

// Corner returns a cell's top left pixel.
func (c *Context) Corner(p game.Point) image.Point {
	return Point(p).Sub(c.Camera).Mul(c.Scale).Add(image.Pt(c.Field.Min.X, 2*c.Field.Min.Y))
}

// CharsOf returns the characters that a cell touches.
func (c *Context) CharsOf(p game.Point) image.Rectangle {
	at := c.Corner(p)
	return image.Rect(at.X, at.Y>>1, at.X+c.Scale, (at.Y+c.Scale+1)>>1)
}

// InView reports whether the camera shows a cell.
func (c *Context) InView(p game.Point) bool {
	return Point(p).Sub(c.Camera).In(image.Rectangle{Max: c.Cells})
}

// PlaceBox puts a box on the field, at the first of some places that hides fewest of the
// player's heads, living or dead. A place is the box's middle, in quarters of the field.
func (c *Context) PlaceBox(size image.Point, places ...image.Point) (best image.Rectangle) {
	fewest := len(c.Room.Seats) + 1
	for _, place := range places {
		corner := c.Field.Min.Add(image.Pt(c.Field.Dx()*place.X/4, c.Field.Dy()*place.Y/4)).Sub(size.Div(2))
		corner.X = max(0, min(max(corner.X, c.Field.Min.X), c.Field.Max.X-size.X))
		corner.Y = max(0, min(max(corner.Y, c.Field.Min.Y), c.Field.Max.Y-size.Y))
		box, hidden := image.Rectangle{corner, corner.Add(size)}, 0
		for seat := range game.Seat(len(c.State.Snakes)) {
			body := c.Snakes[seat].Body
			if len(body) == 0 {
				body = c.State.Snakes[seat].Body
			}
			if c.Mine(seat) && len(body) > 0 && c.CharsOf(body[0]).Inset(-2).Overlaps(box) {
				hidden++
			}
		}
		if hidden < fewest {
			best, fewest = box, hidden
		}
	}
	return best
}

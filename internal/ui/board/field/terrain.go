package field

import (
	"image"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// ringWarning is how many ticks ahead the next ring of royale is marked.
const ringWarning = 25

// A terrainKey has all that the terrain of one map depends on.
type terrainKey struct {
	layout       picture.Layout
	size, camera image.Point
	theme        *theme.Theme
	mode         game.Mode
	effects      bool
	// tick is 0 where walls never move.
	tick game.Tick
}

func (r *Renderer) drawTerrain() {
	key := terrainKey{r.Layout, image.Pt(r.W, r.H), r.Camera, r.Theme, r.State.Rules.Mode, r.Effects, 0}
	if key.mode == game.Royale {
		key.tick = r.State.Tick
	}
	if key == r.terrainKey {
		copy(r.Chars, r.terrain)
		return
	}
	r.Clear()
	chequer, square, warning := r.Palette.Chequer, 1, r.warningColour()
	if r.LowBandwidth || !r.Pixels {
		chequer = r.Palette.Floor
	}
	if r.Scrolls || r.Scale == 1 {
		square = 4 // small squares would flicker as they scroll
	}
	for y := r.Camera.Y; y < r.Camera.Y+r.Cells.Y; y++ {
		for x := r.Camera.X; x < r.Camera.X+r.Cells.X; x++ {
			switch p := (game.Point{X: int16(x), Y: int16(y)}); {
			case r.State.Wall(p):
				r.drawWall(p)
			case Closing(r.State, p) && !r.gapInWarning(p):
				r.fillCell(p, warning)
				if r.Theme.Patterns && r.Scale%2 == 0 {
					r.writeCell(p, canvas.Span{Text: "//", Fg: r.Palette.Danger})
				}
			case (x/square+y/square)&1 == 1:
				r.fillCell(p, chequer)
			default:
				r.fillCell(p, r.Palette.Floor)
			}
		}
	}
	r.terrain, r.terrainKey = append(r.terrain[:0], r.Chars...), key
}

// Closing reports whether a cell is marked as one that royale's next ring will close.
func Closing(s *game.State, p game.Point) bool {
	return s.Rules.Mode == game.Royale && s.WallAt(p, s.Tick+ringWarning) && !s.Wall(p)
}

// gapInWarning dashes the ring's sides to save bytes, since each of their cells takes a cursor move.
func (r *Renderer) gapInWarning(p game.Point) bool {
	return r.LowBandwidth && p.Y%2 == 1 && !Closing(r.State, p.Add(game.Left)) && !Closing(r.State, p.Add(game.Right))
}

// warningColour pulses, slowly enough not to flash.
func (r *Renderer) warningColour() theme.RGB {
	switch floor := r.Palette.Floor; {
	case !r.Pixels:
		return floor
	case r.Theme.Depth < theme.TrueColour:
		return floor.Mix(r.Palette.Danger, 0.3).Mix(0x5f0000, 0.6*float64(255-floor.Luma())/255)
	case r.Effects && r.State.Tick/4%2 == 0:
		return floor.Mix(r.Palette.Danger, 0.2)
	default:
		return floor.Mix(r.Palette.Danger, 0.32)
	}
}

// drawWall lights a wall's upper edge and shades its lower one.
func (r *Renderer) drawWall(p game.Point) {
	at, wall := r.Corner(p), r.Palette.Wall
	if !r.Pixels {
		mark := canvas.Span{Text: "▒▒", Fg: r.Palette.Text, Bg: r.Palette.Floor, Opaque: true, Occupies: true}
		if r.Theme.Depth >= theme.Colours256 {
			mark.Fg, mark.Bg = wall.Mix(r.Palette.Text, 0.2), wall.Mix(r.Palette.Floor, 0.4)
		}
		if r.Theme.ASCII {
			mark.Text = "##"
		}
		r.writeCell(p, mark)
		return
	}
	shaded := r.Scale > 1 && r.Theme.Depth == theme.TrueColour
	for y := range r.Scale {
		colour := wall
		if shaded && y == 0 && !r.State.Wall(p.Add(game.Up)) {
			colour = wall.Mix(canvas.White, 0.14)
		} else if shaded && y == r.Scale-1 && !r.State.Wall(p.Add(game.Down)) {
			colour = wall.Mix(canvas.Black, 0.18)
		}
		for x := range r.Scale {
			r.Paint(at.X+x, at.Y+y, colour, 1)
		}
	}
}

func (r *Renderer) fillCell(p game.Point, colour theme.RGB) {
	at := r.Corner(p)
	for y := range r.Scale {
		for x := range r.Scale {
			r.SetPixel(at.X+x, at.Y+y, colour)
		}
	}
}

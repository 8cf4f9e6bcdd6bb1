package field

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// speedLineCells is how many cells behind a boosting head have a line on either side.
const speedLineCells = 4

// speedLines are indexed by the side of the body that they are on.
var speedLines = [...]string{game.Up: "──", game.Right: "│ ", game.Down: "──", game.Left: " │"}

// drawSpeedLines marks the boosting snakes, by a shape and not only by colour.
func (r *Renderer) drawSpeedLines() {
	for _, s := range r.Living {
		if !s.Boosting || s.Held || !r.State.Playing() {
			continue
		}
		for i := 1; i < min(len(s.Body), 1+speedLineCells); i++ {
			along := r.MoveBetween(s.Body[i], s.Body[i-1])
			for _, side := range game.Dirs() {
				p := s.Body[i].Add(side)
				switch {
				case along == game.Straight || side == along || side == along.Opposite() || r.State.Wall(p) || r.State.Occupied(p) || !r.InView(p):
				case !r.Pixels: // where a line is a body
					r.writeCell(p, canvas.Span{Text: "~ ", Fg: s.Colour})
				case r.Scale == 2:
					r.writeCell(p, canvas.Span{Text: speedLines[side], Fg: s.Colour})
				default:
					r.tintSpeedLine(p, along, s.Colour, 0.55-0.09*float64(i))
				}
			}
		}
	}
}

// tintSpeedLine draws a line of one pixel through the middle of a cell.
func (r *Renderer) tintSpeedLine(p game.Point, along game.Dir, colour theme.RGB, share float64) {
	at, middle := r.Corner(p), (r.bodyWidth()-1)/2
	for i := range r.Scale {
		if along == game.Left || along == game.Right {
			r.Tint(at.X+i, at.Y+middle, colour, share)
		} else {
			r.Tint(at.X+middle, at.Y+i, colour, share)
		}
	}
}

// Package field draws the playing field: terrain, items, snakes, their labels and effects.
package field

import (
	"image"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A Renderer draws the field of one screen, picture after picture. The zero value is ready.
type Renderer struct {
	*picture.Context
	// terrain is a copy of the canvas with only terrain on it, valid while terrainKey holds.
	terrain    []canvas.Char
	terrainKey terrainKey
	// tick, round and items are those of the last picture.
	tick      game.Tick
	round     uint8
	items     []game.Item
	meals     []meal
	rollbacks [game.MaxSeats]rollback

	lastSegments []segment
}

// Draw covers the whole canvas. It goes from the floor up, so that decoration lies under
// what can kill or feed.
func (r *Renderer) Draw(c *picture.Context) {
	if c.Restarted {
		*r = Renderer{}
	}
	r.Context = c
	r.findMeals()
	r.findRollbacks()
	r.drawTerrain()
	r.Clip = r.Field
	if r.Effects {
		r.drawLight()
	}
	r.drawCountdown()
	r.drawDeaths()
	r.drawHeadings()
	r.drawSpeedLines()
	r.drawReaches()
	r.drawRollbacks()
	r.drawGuesses()
	r.drawPortals()
	r.drawItems()
	r.drawSnakes()
	if r.Scale == 1 {
		r.drawNoses()
		r.drawCaptions()
	}
	r.drawLabels()
	r.drawMinimap()
	r.Clip = r.Bounds()
}

// step returns one unit in a direction.
func step(d game.Dir) image.Point { return picture.Point(game.Point{}.Add(d)) }

// bodyWidth is a body's width in pixels. In a large cell it leaves a gap to its right and
// below it, which keeps its coils apart.
func (r *Renderer) bodyWidth() int {
	if r.Scale > 2 && r.Pixels {
		return r.Scale - 1
	}
	return r.Scale
}

// centre returns the middle of what stands on a cell, in pixels.
func (r *Renderer) centre(p game.Point) (x, y float64) {
	at, half := r.Corner(p), float64(r.bodyWidth()-1)/2
	return float64(at.X) + half, float64(at.Y) + half
}

// tintCell tints the part of a cell that a body would take.
func (r *Renderer) tintCell(p game.Point, colour theme.RGB, share float64) {
	at, side := r.Corner(p), r.bodyWidth()
	for i := range side * side {
		r.Tint(at.X+i%side, at.Y+i/side, colour, share)
	}
}

// writeCell fills a cell, whose scale is even, with a mark two columns wide.
func (r *Renderer) writeCell(p game.Point, mark canvas.Span) {
	chars := r.CharsOf(p)
	for y := chars.Min.Y; y < chars.Max.Y; y++ {
		for x := chars.Min.X; x < chars.Max.X; x += 2 {
			r.Write(x, y, 2, mark)
		}
	}
}

// occupying returns a mark that labels must not hide.
func occupying(mark canvas.Span) canvas.Span {
	mark.Occupies = true
	return mark
}

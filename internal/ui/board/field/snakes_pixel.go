package field

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// paintSnake draws in pixels, in the smallest cells and in large ones.
func (r *Renderer) paintSnake(s *sprite) {
	for _, g := range r.segments(s) {
		part := image.Rect(0, 0, r.Scale, r.Scale)
		switch g.index {
		case 0:
			part = part.Add(step(g.toTail).Mul(r.Scale - s.headPixels)).Intersect(part)
		case len(s.cells) - 1:
			part = part.Add(step(g.toHead).Mul(s.tailPixels)).Intersect(part)
		}
		colour := r.segmentColour(s, g.index)
		r.paintSegment(s, g, part, colour)
		if s.patterned(g) && !s.ghost {
			r.writeOnBody(g.at, colour, s.pattern)
		}
	}
	if r.Scale == 1 {
		r.paintDotHead(s)
	} else {
		r.paintLargeHead(s)
	}
}

// ownGlow is how much of its head's colour each of the first segments of the player's snake takes.
var ownGlow = [...]float64{0.65, 0.65, 0.45, 0.25}

// segmentColour shades a body, and shows its meals as lumps.
func (r *Renderer) segmentColour(s *sprite, i int) theme.RGB {
	if r.Highlighted(s.Seat) && i < len(ownGlow) && !r.LowBandwidth {
		return s.Colour.Mix(r.Palette.Mine, ownGlow[i])
	}
	if r.Theme.Depth < theme.TrueColour {
		return s.Colour
	}
	p := s.cells[i]
	if r.Animated && slices.ContainsFunc(r.meals, func(m meal) bool { return m.At == p && m.seat == s.Seat }) {
		return s.Colour.Mix(canvas.White, 0.35)
	}
	if !r.State.Playing() && r.State.Winners.Has(s.Seat) && r.Effects {
		if age, ok := r.Age(r.State.RoundEnd, picture.VictoryTicks); ok {
			return s.Colour.Mix(canvas.White, 0.6*math.Sin(float64(i)*0.7-age*1.2))
		}
	}
	return s.Colour.Mix(r.Palette.Floor, r.fade(s, i))
}

// fade returns how much of the floor's colour a segment takes. In small cells it stays as it was
// laid, so that a tick changes only the two ends of a snake.
func (r *Renderer) fade(s *sprite, i int) float64 {
	const bands = 6
	diagonal := int(s.cells[i].X + s.cells[i].Y)
	switch {
	case r.Scale > 2:
		return 0.36*float64(min(i*bands/min(max(len(s.cells), bands), 36), bands))/bands + 0.07*float64(diagonal&1)
	case r.Scale == 1 && r.State.Moving(s.Seat): // with no room for a gap, stripes keep a coil's runs apart
		return 0.09 * float64(bands-1-(int(s.Tick)-i%bands+bands)%bands)
	case i == len(s.cells)-1:
		return 0.3
	}
	return [...]float64{0.04, 0.1, 0.16, 0.22, 0.16, 0.1}[diagonal%bands]
}

// paintSegment fills a part of a cell. The gap is filled only toward a neighbour in the body.
func (r *Renderer) paintSegment(s *sprite, g segment, part image.Rectangle, colour theme.RGB) {
	at, side, right, down := r.Corner(g.at), r.bodyWidth(), g.joins(game.Right), g.joins(game.Down)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if x >= side && (!right || y >= side) || y >= side && !down {
				continue
			}
			share := 1.0
			if s.ghost {
				share = 0.7 - 0.4*float64((at.X+x+at.Y+y)&1)
			}
			r.Paint(at.X+x, at.Y+y, colour, share)
		}
	}
}

// onBody returns text on a body's colour.
func (r *Renderer) onBody(text string, body theme.RGB) canvas.Span {
	return canvas.Span{Text: text, Fg: canvas.Contrast(body), Bg: body, Opaque: true, Occupies: true}
}

// writeOnBody writes two columns on a large cell, if the body under them is all of one colour.
func (r *Renderer) writeOnBody(p game.Point, body theme.RGB, text string) {
	at := r.Corner(p)
	x, y := at.X+(r.bodyWidth()-2)/2, (at.Y+(r.bodyWidth()-1)/2)>>1
	if r.Scale > 1 && r.Filled(x, y, body) && r.Filled(x+1, y, body) {
		r.Write(x, y, 2, r.onBody(text, body))
	}
}

func (r *Renderer) paintDotHead(s *sprite) {
	colour, at := s.headColour, r.Corner(s.cells[0])
	if !r.Highlighted(s.Seat) && !r.LowBandwidth {
		colour = s.Colour.Mix(r.Palette.Mine, 0.4)
	}
	r.Paint(at.X, at.Y, colour, 1)
}

// drawNoses is for the smallest cells, which have no room for an arrow. It goes in front of the
// head, if nothing else is there.
func (r *Renderer) drawNoses() {
	for _, s := range r.Living {
		colour := s.Colour
		if r.Highlighted(s.Seat) {
			colour = r.Palette.Mine
		}
		if at := r.CharsOf(s.Body[0]).Min.Add(step(s.Heading)); r.Free(at.X, at.Y) {
			r.Stamp(at.X, at.Y, strings.TrimSpace(headingArrows[s.Heading]), colour)
		} else if r.Highlighted(s.Seat) {
			nose := r.Corner(s.Body[0]).Add(step(s.Heading))
			r.Tint(nose.X, nose.Y, colour, 0.3)
		}
	}
}

// paintLargeHead draws a round head that bulges into the gaps on each side of the body.
func (r *Renderer) paintLargeHead(s *sprite) {
	at, side := r.Corner(s.cells[0]).Sub(image.Pt(1, 1)), r.Scale+1
	if r.InView(s.cells[0]) { // the top and left edges have no gap
		at = image.Pt(max(at.X, r.Field.Min.X), max(at.Y, 2*r.Field.Min.Y))
	}
	at = at.Sub(step(r.moveFrom(s, 1)).Mul(r.Scale - s.headPixels))
	middle := float64(side-1) / 2
	for i := range side * side {
		x, y := i%side, i/side
		r.Paint(at.X+x, at.Y+y, s.headColour, 2*(max(middle*1.2, 2)+0.35-math.Hypot(float64(x)-middle, float64(y)-middle)))
	}
	if r.Scale == 3 { // as pixels, the two eyes would touch
		r.writeArrow(s, at.X+1, at.Y+1)
		return
	}
	near := (side - 1) / 3
	for _, across := range []int{near, side - 1 - near} {
		eye := at.Add([...]image.Point{game.Up: {across, 1}, game.Right: {side - 2, across}, game.Down: {across, side - 2}, game.Left: {1, across}}[s.Heading])
		r.Paint(eye.X, eye.Y, canvas.Contrast(s.headColour), 1)
		if side > 5 {
			eye = eye.Sub(step(s.Heading))
			r.Paint(eye.X, eye.Y, canvas.Contrast(s.headColour), 1)
		}
	}
}

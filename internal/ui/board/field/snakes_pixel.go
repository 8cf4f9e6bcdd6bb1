package field

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// paintSnake draws in pixels, from the tail up.
func (r *Renderer) paintSnake(s *sprite) {
	last, pattern := len(s.cells)-1, r.Pattern(s.Confirmed.Player)
	for i, p := range slices.Backward(s.cells) {
		if !r.InView(p) {
			continue
		}
		toHead, toTail := r.moveFrom(s, i), r.moveFrom(s, i+1).Opposite()
		part := image.Rect(0, 0, r.Scale, r.Scale)
		switch i {
		case 0:
			part = part.Add(step(toTail).Mul(r.Scale - s.headPixels)).Intersect(part)
		case last:
			part = part.Add(step(toHead).Mul(s.tailPixels)).Intersect(part)
		}
		colour := r.segmentColour(s, i)
		r.paintSegment(s, p, part, colour, toHead, toTail)
		if i > 0 && pattern != picture.NoPattern && !s.ghost {
			r.writeOnBody(p, colour, canvas.Span{Text: pattern})
		}
	}
	if last > 2 && r.Scale > 1 && !s.ghost {
		// Behind the head goes the player's number at a shared keyboard, or their first letters.
		colour := r.segmentColour(s, 2)
		if n := r.PlayerNumber(s.Seat); n > 0 {
			r.writeOnBody(s.cells[2], colour, r.Bold("P"+strconv.Itoa(n), 0))
		} else if r.Scale == 2 && !r.LowBandwidth {
			r.writeOnBody(s.cells[2], colour, r.Bold(canvas.Truncate(s.Confirmed.Name+" ", 2), 0))
		}
	}
	switch r.Scale {
	case 1:
		r.paintDotHead(s)
	case 2:
		r.paintSmallHead(s)
	default:
		r.paintLargeHead(s)
	}
}

// moveFrom returns the move that leads from segment i toward the head, through portals and
// edges. It is Straight for the head itself and beyond the tail.
func (r *Renderer) moveFrom(s *sprite, i int) game.Dir {
	if i == 0 || i >= len(s.cells) {
		return game.Straight
	}
	return r.MoveBetween(s.cells[i], s.cells[i-1])
}

// segmentColour darkens a body toward its tail in a few bands, so that a tick changes few cells.
func (r *Renderer) segmentColour(s *sprite, i int) theme.RGB {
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
	const bands = 6
	fade := 0.36 * float64(min(i*bands/min(max(len(s.cells), bands), 36), bands)) / bands
	if (p.X+p.Y)&1 == 1 && r.Scale > 1 {
		fade += 0.07
	}
	return s.Colour.Mix(r.Palette.Floor, fade)
}

// paintSegment fills a part of a cell. The gap is filled only toward a neighbour in the body.
func (r *Renderer) paintSegment(s *sprite, p game.Point, part image.Rectangle, colour theme.RGB, toHead, toTail game.Dir) {
	if s.ghost && r.LowBandwidth && r.Scale == 2 {
		r.writeCell(p, canvas.Span{Text: "▒▒", Fg: colour, Occupies: true})
		return
	}
	at, side := r.Corner(p), r.bodyWidth()
	right, down := toHead == game.Right || toTail == game.Right, toHead == game.Down || toTail == game.Down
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

// writeOnBody writes two columns on a cell, if the body under them is all of one colour.
// It chooses the colour of the text.
func (r *Renderer) writeOnBody(p game.Point, body theme.RGB, mark canvas.Span) {
	mark.Fg = canvas.Contrast(body)
	if !r.LowBandwidth {
		mark.Fg = body.Mix(mark.Fg, 0.65)
	}
	at := r.Corner(p)
	x, y := at.X+(r.bodyWidth()-2)/2, (at.Y+(r.bodyWidth()-1)/2)>>1
	if r.Scale > 1 && r.Filled(x, y, body) && r.Filled(x+1, y, body) {
		r.Write(x, y, 2, occupying(mark))
	}
}

// paintDotHead has no space for eyes, so a faint pixel in front shows the heading.
func (r *Renderer) paintDotHead(s *sprite) {
	at := r.Corner(s.cells[0])
	if r.Highlighted(s.Seat) {
		r.Paint(at.X, at.Y, s.headColour, 1)
		nose := at.Add(step(s.Heading))
		r.Tint(nose.X, nose.Y, s.headColour, 0.3)
	} else if !r.LowBandwidth {
		r.Paint(at.X, at.Y, s.Colour.Mix(r.Palette.Mine, 0.4), 1)
	}
}

var eyes = [...]string{game.Up: "''", game.Right: " :", game.Down: "..", game.Left: ": "}

func (r *Renderer) writeEyes(s *sprite, x, y int) {
	r.Write(x, y>>1, 2, canvas.Span{Text: eyes[s.Heading], Fg: canvas.Contrast(s.headColour), Bg: s.headColour, Opaque: true, Bold: !r.LowBandwidth, Occupies: true})
}

// paintSmallHead draws a head of one character's height. Half way between two rows it is
// drawn longer, so that it still has a whole row for its eyes.
func (r *Renderer) paintSmallHead(s *sprite) {
	back := step(r.moveFrom(s, 1)).Mul(s.headPixels - r.Scale)
	at := r.Corner(s.cells[0]).Add(back)
	for i := range 4 {
		r.Paint(at.X+i%2, at.Y+i/2, s.headColour, 1)
	}
	r.writeEyes(s, at.X, at.Y+back.Y)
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
		r.writeEyes(s, at.X+1, at.Y+1)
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

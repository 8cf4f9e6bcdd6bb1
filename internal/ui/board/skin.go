package board

import (
	"image"
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// paintSnake draws in pixels, from the tail up.
func (s *scene) paintSnake(f *figure) {
	last := len(f.cells) - 1
	pattern := s.pattern(f.Player)
	for i := last; i >= 0; i-- {
		if !s.inView(f.cells[i]) {
			continue
		}
		var toHead, toTail game.Dir
		if i > 0 {
			toHead = s.way(f.cells[i], f.cells[i-1])
		}
		if i < last {
			toTail = s.way(f.cells[i+1], f.cells[i]).Opposite()
		}
		part := image.Rect(0, 0, s.scale, s.scale)
		switch i {
		case 0:
			part = part.Add(step(toTail).Mul(s.scale - f.entered)).Intersect(part)
		case last:
			part = part.Add(step(toHead).Mul(f.left)).Intersect(part)
		}
		colour := s.shade(f, i)
		s.paintSegment(f, f.cells[i], part, colour, toHead, toTail)
		if i > 0 && pattern != "  " && !f.ghost {
			s.print(f.cells[i], colour, span{text: pattern, fg: s.markings(colour)})
		}
	}
	if last > 2 && s.scale > 1 && !f.ghost {
		colour := s.shade(f, 2)
		if collar := s.collar(f); s.scale == 2 || s.mine(f.seat) && len(s.room.Seats) > 1 {
			s.print(f.cells[2], colour, s.strong(collar, s.markings(colour)))
		}
	}
	switch s.scale {
	case 1:
		s.paintDotHead(f)
	case 2:
		s.paintSmallHead(f)
	default:
		s.paintLargeHead(f)
	}
}

// shade darkens a body toward its tail in a few bands, so that a tick changes few cells.
func (s *scene) shade(f *figure, i int) rgb {
	if s.thrifty || s.theme.Depth < theme.TrueColour {
		return f.colour
	}
	const bands = 6
	p := f.cells[i]
	if !s.calm && slices.ContainsFunc(s.meals, func(m meal) bool { return m.At == p && m.seat == f.seat }) {
		return f.colour.Mix(white, 0.35)
	}
	fade := 0.36 * float64(min(i*bands/min(max(len(f.cells), bands), 36), bands)) / bands
	if !s.state.Playing() && s.state.Winners.Has(f.seat) && s.lively {
		if age, ok := s.age(s.state.RoundEnd, afterglow); ok {
			return f.colour.Mix(white, 0.6*math.Sin(float64(i)*0.7-age*1.2))
		}
	}
	if (p.X+p.Y)&1 == 1 && s.scale > 1 {
		fade += 0.07
	}
	return f.colour.Mix(s.palette.Floor, fade)
}

// markings returns the colour of letters on a body.
func (s *scene) markings(body rgb) rgb {
	if s.thrifty {
		return ink(body)
	}
	return body.Mix(ink(body), 0.65)
}

// paintSegment fills a part of a cell. The gap is filled only toward a neighbour in the body.
func (s *scene) paintSegment(f *figure, p game.Point, part image.Rectangle, colour rgb, toHead, toTail game.Dir) {
	if f.ghost && s.thrifty && s.scale == 2 {
		s.stamp(p, span{text: "▒▒", fg: colour}, true)
		return
	}
	at, side := s.corner(p), s.scale-s.gap()
	right, down := toHead == game.Right || toTail == game.Right, toHead == game.Down || toTail == game.Down
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if x >= side && (!right || y >= side) || y >= side && !down {
				continue
			}
			share := 1.0
			if f.ghost {
				share = 0.7 - 0.4*float64((at.X+x+at.Y+y)&1)
			}
			s.paint(at.X+x, at.Y+y, colour, share)
		}
	}
}

// print writes two columns on a cell, where the body under them is all of one colour.
func (s *scene) print(p game.Point, on rgb, mark span) {
	at := s.corner(p)
	x, y := at.X+(s.scale-s.gap()-2)/2, (at.Y+(s.scale-s.gap()-1)/2)>>1
	for i := range 2 {
		if spot := s.at(x+i, y); spot == nil || spot.top != on || spot.bottom != on || s.scale == 1 {
			return
		}
	}
	s.mark(x, y, mark, true)
}

// paintDotHead has no room for eyes, so a faint pixel in front shows the heading.
func (s *scene) paintDotHead(f *figure) {
	at := s.corner(f.cells[0])
	if s.crowned(f.seat) {
		s.paint(at.X, at.Y, f.crown, 1)
		nose := at.Add(step(f.heading))
		s.tint(nose.X, nose.Y, f.crown, 0.3)
	} else if !s.thrifty {
		s.paint(at.X, at.Y, f.colour.Mix(s.palette.Mine, 0.4), 1)
	}
}

var eyes = [...]string{game.Up: "''", game.Right: " :", game.Down: "..", game.Left: ": "}

func (s *scene) face(f *figure) span {
	return span{text: eyes[f.heading], fg: ink(f.crown), bg: f.crown, solid: true, bold: !s.thrifty}
}

// paintSmallHead draws a head of one character's height. Half way between two rows it is
// drawn longer, so that it still has a whole row for its eyes.
func (s *scene) paintSmallHead(f *figure) {
	head := image.Rect(0, 0, 2, 2).Add(s.corner(f.cells[0]))
	face := head.Min
	if f.entered < s.scale {
		back := step(s.way(f.cells[1], f.cells[0]).Opposite())
		head = head.Add(back)
		if face = head.Min; back.Y != 0 {
			face = face.Add(back)
		}
	}
	for i := range 4 {
		s.paint(head.Min.X+i%2, head.Min.Y+i/2, f.crown, 1)
	}
	s.mark(face.X, face.Y>>1, s.face(f), true)
}

// paintLargeHead draws a round head that bulges into the gaps on each side of the body.
func (s *scene) paintLargeHead(f *figure) {
	at, side := s.corner(f.cells[0]).Sub(image.Pt(1, 1)), s.scale+1
	if s.inView(f.cells[0]) { // the top and left edges have no gap
		at = image.Pt(max(at.X, s.field.Min.X), max(at.Y, 2*s.field.Min.Y))
	}
	if f.entered < s.scale {
		at = at.Sub(step(s.way(f.cells[1], f.cells[0])).Mul(s.scale - f.entered))
	}
	middle := float64(side-1) / 2
	for i := range side * side {
		x, y := i%side, i/side
		s.paint(at.X+x, at.Y+y, f.crown, 2*(max(middle*1.2, 2)+0.35-math.Hypot(float64(x)-middle, float64(y)-middle)))
	}
	if s.scale == 3 { // pixels would make one eye of the two
		s.mark(at.X+1, (at.Y+1)>>1, s.face(f), true)
		return
	}
	near := (side - 1) / 3
	for _, across := range []int{near, side - 1 - near} {
		eye := [...]image.Point{game.Up: {across, 1}, game.Right: {side - 2, across}, game.Down: {across, side - 2}, game.Left: {1, across}}[f.heading]
		s.paint(at.X+eye.X, at.Y+eye.Y, ink(f.crown), 1)
		if side > 5 {
			eye = eye.Sub(step(f.heading))
			s.paint(at.X+eye.X, at.Y+eye.Y, ink(f.crown), 1)
		}
	}
}

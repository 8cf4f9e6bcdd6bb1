package field

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
)

// halfTails are tails that have half left their cell, by the way that they go.
var halfTails = [...][2]string{game.Up: {"▀", "▘"}, game.Right: {"", "▄"}, game.Down: {"▄", "▖"}, game.Left: {"▄", ""}}

// blocks returns the two characters of a segment. It leaves a quarter of its cell free above and
// to the right, unless it joins a neighbour there. That gap keeps the runs of a coil apart.
func (s *sprite) blocks(g segment) [2]string {
	switch up, right, tail := g.joins(game.Up), g.joins(game.Right), g.toTail == game.Straight; {
	case tail && s.tailPixels > 0:
		return halfTails[g.toHead]
	case up && right:
		return [2]string{"█", "█"}
	case up:
		return [2]string{"█", "▌"}
	case right && tail:
		return [2]string{"▄", "▆"}
	case right:
		return [2]string{"▆", "▆"}
	}
	return [2]string{"▆", "▖"}
}

// stampSnake draws in block characters, where a cell is two columns of one row.
func (r *Renderer) stampSnake(s *sprite) {
	for _, g := range r.segments(s) {
		if g.index == 0 {
			continue
		}
		at, colour := r.CharsOf(g.at).Min, r.segmentColour(s, g.index)
		blocks := s.blocks(g)
		if s.ghost {
			blocks = [2]string{"▒", "▒"}
		}
		for x, block := range blocks {
			if block != "" {
				r.Stamp(at.X+x, at.Y, block, colour)
			}
		}
		if s.patterned(g) && !s.ghost && (g.at.X+g.at.Y)%4 == 0 { // sparsely, since a letter fills the gap
			width := 1
			if s.pattern[0] != s.pattern[1] {
				width = 2
			}
			r.Write(at.X, at.Y, width, r.onBody(s.pattern, colour))
		}
	}
	r.paintSmallHead(s)
}

// paintSmallHead fills a whole cell, so it is wider than the body. Half way between two rows it is
// drawn longer, so that it still has a whole row for its arrow.
func (r *Renderer) paintSmallHead(s *sprite) {
	back := step(r.moveFrom(s, 1)).Mul(s.headPixels - r.Scale)
	at := r.Corner(s.cells[0]).Add(back)
	for i := range 4 {
		r.Paint(at.X+i%2, at.Y+i/2, s.headColour, 1)
	}
	r.writeArrow(s, at.X, at.Y+back.Y)
}

func (r *Renderer) writeArrow(s *sprite, x, y int) {
	r.Write(x, y>>1, 2, canvas.Span{Text: arrows[s.Heading], Fg: canvas.Contrast(s.headColour), Bg: s.headColour, Opaque: true, Occupies: true})
}

package field

import (
	"image"
	"strconv"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A lineSet has the characters of a body that is drawn as a line.
type lineSet struct{ across, down, topLeft, topRight, bottomLeft, bottomRight string }

var (
	unicodeLines = lineSet{"═", "║", "╔", "╗", "╚", "╝"}
	asciiLines   = lineSet{"-", "|", ".", ".", "'", "'"}
	// In ASCII, ^ > v and < are kept for the player's own head.
	ownASCIIHeads   = [...]string{game.Up: "^ ", game.Right: "> ", game.Down: "v ", game.Left: "< "}
	otherASCIIHeads = [...]string{game.Up: `/\`, game.Right: "@}", game.Down: `\/`, game.Left: "{@"}
)

func (l *lineSet) through(g segment) string {
	switch up, down := g.joins(game.Up), g.joins(game.Down); {
	case !up && !down:
		return l.across
	case down && g.joins(game.Right):
		return l.topLeft
	case down && g.joins(game.Left):
		return l.topRight
	case g.joins(game.Right):
		return l.bottomLeft
	case g.joins(game.Left):
		return l.bottomRight
	}
	return l.down
}

// writeSnake draws with text alone.
func (r *Renderer) writeSnake(s *sprite) {
	for _, g := range r.segments(s) {
		switch {
		case s.ghost:
			mark := r.textMark(s.Colour, false)
			mark.Text = s.pattern[:1] + ":"
			r.writeCell(g.at, mark)
		case r.Scale == 2:
			r.writeLineSegment(s, g)
		default:
			r.writeLargeSegment(s, g)
		}
	}
	r.writeHead(s)
}

// canFill reports whether a snake may have a background. With no colour, that marks the player's own.
func (r *Renderer) canFill(s *sprite) bool {
	return r.Theme.Depth > theme.NoColour || r.Highlighted(s.Seat)
}

func (r *Renderer) textMark(colour theme.RGB, filled bool) canvas.Span {
	if filled {
		return canvas.Span{Fg: canvas.Contrast(colour), Bg: colour, Opaque: true, Occupies: true}
	}
	mark := canvas.Span{Fg: colour, Bg: r.Palette.Floor, Opaque: true, Occupies: true, Bold: !r.LowBandwidth}
	// A line alone looks too slight to be deadly. But among 256 colours the nearest to so faint
	// a tint is a grey, like a wall's.
	if r.Theme.Depth == theme.TrueColour {
		mark.Bg = mark.Bg.Mix(colour, 0.25)
	}
	return mark
}

// textMiddle returns where two characters go on the part of a cell that a body takes.
func (r *Renderer) textMiddle(p game.Point) image.Point {
	return r.CharsOf(p).Min.Add(image.Pt(max(r.Scale-4, 0)/2, (r.Scale-2)/4))
}

// writeLineSegment has no room for a gap, so it draws a line that follows the body. Only the
// player's own is filled in.
func (r *Renderer) writeLineSegment(s *sprite, g segment) {
	lines := &unicodeLines
	if r.Theme.ASCII {
		lines = &asciiLines
	}
	left, right := lines.through(g), " "
	if g.joins(game.Right) {
		right = lines.across
	}
	if s.patterned(g) {
		left = s.pattern[:1]
	}
	if s.patterned(g) && s.pattern[0] != s.pattern[1] {
		right = s.pattern[1:]
	}
	at, mark := r.CharsOf(g.at).Min, r.textMark(s.Colour, r.Highlighted(s.Seat))
	for x, text := range [...]string{left, right} {
		mark.Text = text
		r.Write(at.X+x, at.Y, 1, mark)
	}
}

// writeLargeSegment fills a cell with the pattern. Its last two columns and last row are filled only toward a neighbour.
func (r *Renderer) writeLargeSegment(s *sprite, g segment) {
	chars, mark := r.CharsOf(g.at), r.textMark(s.Colour, r.canFill(s))
	for y := chars.Min.Y; y < chars.Max.Y; y++ {
		for x := chars.Min.X; x < chars.Max.X; x++ {
			right, below := x >= chars.Max.X-2, y == chars.Max.Y-1
			if !right && !below || !below && g.joins(game.Right) || !right && g.joins(game.Down) {
				mark.Text = s.pattern[x&1:][:1]
				r.Write(x, y, 1, mark)
			}
		}
	}
}

func (r *Renderer) writeHead(s *sprite) {
	head := r.textMark(s.headColour, r.canFill(s))
	head.Text, head.Bold = "  ", !r.LowBandwidth
	r.writeCell(s.cells[0], head)
	switch {
	case !r.Theme.ASCII:
		head.Text = arrows[s.Heading]
	case r.Mine(s.Seat):
		head.Text = ownASCIIHeads[s.Heading]
	default:
		head.Text = otherASCIIHeads[s.Heading]
	}
	if n := r.PlayerNumber(s.Seat); n > 0 {
		head.Text = strings.TrimSpace(head.Text) + strconv.Itoa(n)
	} else if s.Swerving {
		head.Text = strings.TrimSpace(head.Text) + "!"
	}
	at := r.textMiddle(s.cells[0])
	r.Write(at.X, at.Y, 2, head)
}

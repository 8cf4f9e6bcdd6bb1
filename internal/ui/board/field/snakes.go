package field

import (
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A sprite is a living snake, ready to be drawn.
type sprite struct {
	*picture.Snake
	// cells is the body, without the copies of the tail that a growing snake has.
	cells      []game.Point
	headColour theme.RGB
	pattern    string
	ghost      bool
	// headPixels is how far the head has entered its cell, and tailPixels how far the tail has left its own.
	headPixels, tailPixels int
}

// drawSnakes draws the followed ones last, so that no ghost hides them.
func (r *Renderer) drawSnakes() {
	for _, followed := range []bool{false, true} {
		for _, snake := range r.Living {
			switch {
			case r.Followed(snake.Seat) != followed:
			case !r.Pixels:
				r.writeSnake(new(r.newSprite(snake)))
			case r.Scale == 2:
				r.stampSnake(new(r.newSprite(snake)))
			default:
				r.paintSnake(new(r.newSprite(snake)))
			}
		}
	}
}

func (r *Renderer) newSprite(snake *picture.Snake) sprite {
	s := sprite{Snake: snake, cells: snake.Body, headColour: snake.Colour, pattern: r.Pattern(snake.Confirmed.Player), headPixels: r.Scale}
	for n := len(s.cells); n > 1 && s.cells[n-1] == s.cells[n-2]; n-- {
		s.cells = s.cells[:n-1]
	}
	switch {
	case s.Swerving:
		s.headColour = r.Palette.Warning
	case r.Highlighted(s.Seat):
		s.headColour = r.Palette.Mine
	case r.Pixels && !r.LowBandwidth: // a head and neck of one colour take fewer bytes
		s.headColour = s.Colour.Mix(canvas.White, 0.18)
	}
	// A ghost flickers as it is about to become solid.
	s.ghost = s.Confirmed.Ghost(s.Tick+1) && !s.Waiting && (!r.Animated || s.Confirmed.GhostUntil-s.Tick > 8 || s.Tick/2%2 == 0)

	moving := r.State.Playing() && !s.Waiting && !s.Held && !r.Match.Stalled && len(s.cells) > 1
	scrolling := r.Followed(s.Seat) && r.ScrolledAt == r.Match.Tick // it stands still on the screen
	if phases := r.Phases(); moving && !scrolling && phases > 1 && r.Scale > 1 {
		s.headPixels = (r.PhasesSince(r.MovedAt(s.Predicted), phases-1) + 1) * r.Scale / phases
		if len(s.cells) == len(s.Body) && !r.State.Rules.Mode.KeepsTail() {
			s.tailPixels = s.headPixels - r.Scale/phases
		}
	}
	return s
}

// A segment is a cell of a snake, counted from the head, and the ways to its two neighbours.
// A way is Straight where there is no neighbour.
type segment struct {
	at             game.Point
	index          int
	toHead, toTail game.Dir
}

func (g segment) joins(d game.Dir) bool { return g.toHead == d || g.toTail == d }

// segments returns those in view, from the tail up. The next call overwrites them.
func (r *Renderer) segments(s *sprite) []segment {
	toTail := game.Straight
	if r.LowBandwidth && r.Scale == 2 { // a tail with no shape of its own need not be sent
		toTail = r.moveFrom(s, len(s.cells)-1).Opposite()
	}
	r.lastSegments = r.lastSegments[:0]
	for i, p := range slices.Backward(s.cells) {
		toHead := r.moveFrom(s, i)
		if r.InView(p) {
			r.lastSegments = append(r.lastSegments, segment{p, i, toHead, toTail})
		}
		toTail = toHead.Opposite()
	}
	return r.lastSegments
}

// moveFrom returns the move that leads from segment i toward the head, through portals and
// edges. It is Straight for the head itself and beyond the tail.
func (r *Renderer) moveFrom(s *sprite, i int) game.Dir {
	if i == 0 || i >= len(s.cells) {
		return game.Straight
	}
	return r.MoveBetween(s.cells[i], s.cells[i-1])
}

// patterned reports whether a segment carries its snake's pattern. Bends do not, so that they stay
// clear, nor does the neck, where it would be read with the tag. It goes by the cell's place, so that
// a tick changes none.
func (s *sprite) patterned(g segment) bool {
	return s.pattern != picture.NoPattern && g.index > 2 && g.toHead == g.toTail.Opposite() && (g.at.X+g.at.Y)&1 == 0
}

// arrows are heads of two columns.
var arrows = [...]string{game.Up: "▲ ", game.Right: " ►", game.Down: "▼ ", game.Left: "◄ "}

package field

import (
	"image"
	"strconv"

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
			case r.Pixels:
				r.paintSnake(new(r.newSprite(snake)))
			default:
				r.writeSnake(new(r.newSprite(snake)))
			}
		}
	}
}

func (r *Renderer) newSprite(snake *picture.Snake) sprite {
	s := sprite{Snake: snake, cells: snake.Body, headColour: snake.Colour, headPixels: r.Scale}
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

// writeSnake draws with text alone. With no colour, only the player's own snake is filled in.
func (r *Renderer) writeSnake(s *sprite) {
	filled := r.Theme.Depth > theme.NoColour || r.Highlighted(s.Seat)
	mark := func(text string, colour theme.RGB, filled bool) canvas.Span {
		if filled {
			return canvas.Span{Text: text, Fg: canvas.Contrast(colour), Bg: colour, Opaque: true, Occupies: true}
		}
		return canvas.Span{Text: text, Fg: colour, Bg: r.Palette.Floor, Opaque: true, Occupies: true}
	}
	body := mark(r.Pattern(s.Confirmed.Player), s.Colour, filled)
	if s.ghost {
		body = mark(body.Text[:1]+":", s.Colour, false)
	}
	for _, p := range s.cells[1:] {
		r.writeCell(p, body)
	}
	head := mark("@@", s.headColour, filled)
	head.Bold = true
	if !r.Mine(s.Seat) {
		r.writeCell(s.cells[0], head)
		return
	}
	r.writeCell(s.cells[0], mark("  ", s.headColour, filled))
	head.Text = " ^>v<"[s.Heading:][:1]
	if n := r.PlayerNumber(s.Seat); n > 0 {
		head.Text += strconv.Itoa(n)
	} else if s.Swerving {
		head.Text += "!"
	}
	at := r.CharsOf(s.cells[0]).Min.Add(image.Pt((r.Scale-1)/2, (r.Scale-1)/4))
	r.Write(at.X, at.Y, 2, head)
}

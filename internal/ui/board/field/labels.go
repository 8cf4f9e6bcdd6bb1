package field

import (
	"fmt"
	"image"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
)

// labelTicks is how long a label follows a snake that has set off or taken a pickup.
const labelTicks = 8

// drawLabels writes beside heads, the player's own first so that they get the best places.
func (r *Renderer) drawLabels() {
	for _, mine := range []bool{true, false} {
		for _, s := range r.Living {
			if r.Mine(s.Seat) == mine {
				r.drawLabel(s, r.label(s))
			}
		}
	}
}

// label returns the one thing to write beside a snake's head, if any.
func (r *Renderer) label(s *picture.Snake) canvas.Span {
	if emote, ok := r.Emote(s.Seat); ok {
		bubble := r.Badge(" "+picture.EmoteName(emote.Emote)+" ", r.Palette.Panel)
		bubble.Fg = s.Colour
		return bubble
	}
	start := s.Confirmed.Start
	if r.Mine(s.Seat) && (s.Waiting || !r.LowBandwidth && s.Tick < start+labelTicks || r.Room.Paused || r.JustBack()) {
		text := "YOU"
		if n := r.PlayerNumber(s.Seat); n > 0 {
			text = fmt.Sprintf("P%d %s", n, canvas.Truncate(s.Confirmed.Name, picture.NameWidth))
		}
		if s.Waiting && start != r.State.RoundStart {
			text += fmt.Sprintf(" in %d", r.secondsTo(start))
		}
		return r.Badge(" "+text+" ", s.Colour)
	}
	if s.Waiting || !r.Steering() && !r.LowBandwidth && (r.Scale > 2 || s.Seat == r.Focus) {
		return r.ShortName(s.Confirmed.Player)
	}
	for _, m := range r.meals {
		if m.seat == s.Seat && r.Mine(s.Seat) && m.Kind != game.Food && r.State.Tick < m.tick+labelTicks {
			return r.Bold(m.Kind.String(), itemColour(r.Palette, m.Kind))
		}
	}
	return canvas.Span{}
}

// drawLabel puts a label where it hides least, and never in the snake's way.
func (r *Renderer) drawLabel(s *picture.Snake, label canvas.Span) {
	head, width := r.CharsOf(s.Body[0]), canvas.Line{label}.Width()
	if width == 0 || !head.Overlaps(r.Field) {
		return
	}
	middle := min(max(head.Min.X+(head.Dx()-width+1)/2, r.Field.Min.X), r.Field.Max.X-width)
	best, fewest, gap := image.Point{}, width+1, r.Scale-r.bodyWidth()
	for off := gap; off < gap+4; off++ {
		places := [...]image.Point{
			game.Up: {middle, head.Min.Y - 1 - off}, game.Down: {middle, head.Max.Y + off},
			game.Right: {head.Max.X + 1 + 2*off, head.Min.Y}, game.Left: {head.Min.X - 1 - 2*off - width, head.Min.Y},
		}
		for _, side := range []game.Dir{game.Up, game.Down, game.Right, game.Left} {
			hidden := 0
			for i := range width {
				if !r.Free(places[side].X+i, places[side].Y) {
					hidden++
				}
			}
			if hidden < fewest && side != s.Heading {
				best, fewest = places[side], hidden
			}
		}
	}
	// A label may hide something only to help the player find their waiting snake.
	if fewest == 0 || r.Mine(s.Seat) && s.Waiting {
		r.Write(best.X, best.Y, width, occupying(label))
	}
}

package field

import (
	"fmt"
	"image"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
)

// labelTicks is how long a label follows a snake that has set off or taken a pickup.
const labelTicks = 8

// labelReach is how many rows a label may be from its head. Further off, it would seem another's.
const labelReach = 3

// drawLabels gives each snake one label at most: words beside its head, or else its tag on its
// body. The player's own go first, so that they get the best places.
func (r *Renderer) drawLabels() {
	for _, mine := range []bool{true, false} {
		for _, s := range r.Living {
			if r.Mine(s.Seat) != mine {
				continue
			}
			label := r.label(s)
			if at, ok := r.placeLabel(s, label); ok {
				r.Write(at.X, at.Y, r.W, occupying(label))
			} else {
				r.drawTag(s)
			}
		}
	}
}

// drawTag writes behind the head. A player who is alone at the keyboard needs none.
func (r *Renderer) drawTag(snake *picture.Snake) {
	s, i, back := r.newSprite(snake), 1, image.Point{}
	// The tag keeps behind a head that moves by halves. It can go back a column, but not half a row.
	switch move := r.moveFrom(&s, 1); {
	case r.Scale == 2 && s.headPixels == 1 && step(move).X != 0 && move == r.moveFrom(&s, 2):
		back = step(move)
	case r.Pixels && (r.Scale > 2 || s.headPixels == 1):
		i = 2
	}
	if i >= len(s.cells) || s.ghost || r.Scale == 1 || r.Mine(s.Seat) && (r.PlayerNumber(s.Seat) == 0 || !r.Pixels) {
		return
	}
	if slices.ContainsFunc(r.Living, func(other *picture.Snake) bool { return other.Body[0] == s.cells[i] }) {
		return // a ghost is passing
	}
	tag := r.Tag(s.Seat)
	switch at := r.textMiddle(s.cells[i]).Sub(back); {
	case !r.Pixels:
		mark := r.textMark(s.Colour, r.canFill(&s))
		mark.Text = tag
		r.Write(at.X, at.Y, picture.TagWidth, mark)
	case r.Scale == 2:
		colour := s.headColour // one style with the head takes fewer bytes
		if r.Highlighted(s.Seat) {
			colour = s.Colour
		}
		r.Write(at.X, at.Y, picture.TagWidth, r.onBody(tag, colour))
	case r.Scale > 3 || r.Mine(s.Seat): // in cells of three pixels it would come and go
		r.writeOnBody(s.cells[i], r.segmentColour(&s, i), tag)
	}
}

// label returns the one thing to write beside a snake's head, if any.
func (r *Renderer) label(s *picture.Snake) canvas.Span {
	if emote, ok := r.Emote(s.Seat); ok {
		bubble := r.Badge(" "+picture.EmoteName(emote.Emote)+" ", r.Palette.Panel)
		bubble.Fg = s.Colour
		return bubble
	}
	start, you := s.Confirmed.Start, "YOU"
	if r.PlayerNumber(s.Seat) > 0 {
		you = r.Tag(s.Seat)
	}
	if r.Mine(s.Seat) && (s.Waiting || !r.LowBandwidth && s.Tick < start+labelTicks || r.Room.Paused || r.JustBack()) {
		text := you
		if r.PlayerNumber(s.Seat) > 0 {
			text += " " + canvas.Truncate(s.Confirmed.Name, picture.NameWidth)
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
	if r.Scale == 1 && r.Mine(s.Seat) && !r.LowBandwidth { // one pixel is soon lost in a crowd
		return r.Bold(you, r.Palette.Mine)
	}
	return canvas.Span{}
}

// placeLabel finds where a label hides least, and is not in the snake's way.
func (r *Renderer) placeLabel(s *picture.Snake, label canvas.Span) (best image.Point, ok bool) {
	head, width := r.CharsOf(s.Body[0]), canvas.Line{label}.Width()
	if width == 0 || !head.Overlaps(r.Field) {
		return best, false
	}
	inField := func(x int) int { return min(max(x, r.Field.Min.X), r.Field.Max.X-width) }
	middle, fewest, gap := inField(head.Min.X+(head.Dx()-width+1)/2), width+1, r.Scale-r.bodyWidth()
	try := func(side game.Dir, x, y int) {
		hidden := 0
		for i := range width {
			if !r.Free(x+i, y) {
				hidden++
			}
		}
		if hidden < fewest && side != s.Heading {
			best, fewest = image.Pt(x, y), hidden
		}
	}
	for off := gap; off < gap+labelReach && fewest > 0; off++ {
		above, below := head.Min.Y-1-off, head.Max.Y+off
		try(game.Up, middle, above)
		try(game.Down, middle, below)
		try(game.Right, head.Max.X+1+2*off, head.Min.Y)
		try(game.Left, head.Min.X-1-2*off-width, head.Min.Y)
		for _, x := range [...]int{inField(head.Min.X), inField(head.Max.X - width)} {
			try(game.Up, x, above)
			try(game.Down, x, below)
		}
	}
	// A label may hide something only to help the player find their waiting snake.
	return best, fewest == 0 || r.Mine(s.Seat) && s.Waiting
}

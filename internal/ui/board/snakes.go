package board

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A figure is a living snake, ready to be drawn.
type figure struct {
	*game.Snake
	seat game.Seat
	// cells are head first, less the copies of the tail that wait to unroll.
	cells   []game.Point
	heading game.Dir
	// colour is the body's, and crown the head's.
	colour, crown rgb
	ghost         bool
	// entered is how many pixels of its cell the head has taken, and left how many the tail has given up.
	entered, left int
}

// drawSnakes draws the featured ones last, so that no ghost hides them.
func (s *scene) drawSnakes() {
	for _, featured := range []bool{false, true} {
		for seat := range game.Seat(len(s.state.Snakes)) {
			if !s.alive(seat) || s.featured(seat) != featured {
				continue
			}
			if f := s.figure(seat); s.pixels {
				s.paintSnake(&f)
			} else {
				s.letterSnake(&f)
			}
		}
	}
}

func (s *scene) figure(seat game.Seat) figure {
	shown, t := s.match.Snakes[seat], s.tickOf(seat)
	f := figure{Snake: &s.state.Snakes[seat], seat: seat, cells: shown.Body, heading: shown.Heading, entered: s.scale}
	for n := len(f.cells); n > 1 && f.cells[n-1] == f.cells[n-2]; n-- {
		f.cells = f.cells[:n-1]
	}
	f.colour = s.colourOf(f.Player)
	switch {
	case s.crowned(seat):
		f.crown = s.palette.Mine
	case s.thrifty:
		f.crown = f.colour // so that the head and the neck go in one style
	default:
		f.crown = f.colour.Mix(white, 0.18)
	}
	// A ghost flickers as it is about to turn solid.
	f.ghost = f.Ghost(t+1) && !s.waiting(seat) && (s.calm || f.GhostUntil-t > 8 || t/2%2 == 0)

	moving := s.state.Playing() && !s.waiting(seat) && !shown.Held && !s.match.Stalled && len(f.cells) > 1
	scrolling := s.featured(seat) && s.scrolledIn == s.match.Tick // it stands still on the screen
	if beats := s.beats(); moving && !scrolling && beats > 1 && s.scale > 1 {
		since := s.confirmedAt()
		if shown.Predicted {
			since = s.match.SteppedAt
		}
		beat := s.beat(since, beats-1)
		f.entered = (beat + 1) * s.scale / beats
		if len(f.cells) == len(shown.Body) && !s.state.Rules.Mode.KeepsTail() {
			f.left = f.entered - s.scale/beats
		}
	}
	return f
}

// crowned reports whether a head has the colour that means "mine". Someone with no snake
// in the match sees it on the one that they have chosen to follow.
func (s *scene) crowned(seat game.Seat) bool {
	return s.mine(seat) || len(s.room.Seats) == 0 && s.o.Following && seat == s.o.Follow
}

// way returns the move that leads from one cell to another, through portals and edges.
func (s *scene) way(from, to game.Point) game.Dir {
	for _, d := range game.Dirs() {
		if s.state.Next(from, d) == to {
			return d
		}
	}
	return game.Straight
}

const patterns = "ox=%s8z&n$ewuckm"

// pattern returns the two characters that mark a player's snake where colour is not enough.
func (s *scene) pattern(p game.Player) string {
	n := int(p.Colour)
	if s.state.Rules.Teams > 0 {
		n = int(p.Team)
	} else if !s.theme.Patterns && !s.theme.Repeats(p.Colour) {
		return "  "
	}
	if n >= len(patterns) {
		return patterns[n%len(patterns):][:1] + "."
	}
	if s.state.Rules.Teams > 0 && !s.theme.Patterns {
		return "  "
	}
	return strings.Repeat(patterns[n:n+1], 2)
}

// collar is what a snake wears behind its head: its number at a shared keyboard, or its first letters.
func (s *scene) collar(f *figure) string {
	if i := slices.Index(s.room.Seats, f.seat); i >= 0 && len(s.room.Seats) > 1 {
		return "P" + strconv.Itoa(i+1)
	}
	if s.thrifty {
		return ""
	}
	return cut(f.Name+" ", 2)
}

// letterSnake draws with characters alone. With no colour, only the player's own is solid.
func (s *scene) letterSnake(f *figure) {
	solid := s.theme.Depth > theme.NoColour || s.crowned(f.seat)
	look := func(text string, colour rgb) span {
		if solid {
			return span{text: text, fg: ink(colour), bg: colour, solid: true}
		}
		return span{text: text, fg: colour, bg: s.palette.Floor, solid: true}
	}
	skin := look(s.pattern(f.Player), f.colour)
	if f.ghost {
		skin = span{text: skin.text[:1] + ":", fg: f.colour, bg: s.palette.Floor, solid: true}
	}
	for _, p := range f.cells[1:] {
		s.stamp(p, skin, true)
	}
	head := look("@@", f.colour)
	if s.crowned(f.seat) {
		head = look("@@", f.crown)
	}
	if !s.mine(f.seat) {
		head.bold = true
		s.stamp(f.cells[0], head, true)
		return
	}
	s.stamp(f.cells[0], look("  ", f.crown), true)
	head.text, head.bold = " ^>v<"[f.heading:][:1], true
	if len(s.room.Seats) > 1 {
		head.text += strconv.Itoa(slices.Index(s.room.Seats, f.seat) + 1)
	}
	at := s.spotsOf(f.cells[0]).Min.Add(image.Pt((s.scale-1)/2, (s.scale-1)/4))
	s.mark(at.X, at.Y, head, true)
}

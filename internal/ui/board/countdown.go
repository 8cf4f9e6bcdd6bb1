package board

import (
	"cmp"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// goTicks is how long GO stays after the start.
const goTicks = 4

// bigLetters has each picture's rows between spaces.
var bigLetters = map[string]string{
	"1":  "..##.. .###.. ..##.. ..##.. ..##.. ..##.. .####.",
	"2":  ".####. ##..## ....## ...##. ..##.. .##... ######",
	"3":  ".####. ##..## ....## ..###. ....## ##..## .####.",
	"4":  "...##. ..###. .####. ##.##. ###### ...##. ...##.",
	"5":  "###### ##.... #####. ....## ....## ##..## .####.",
	"GO": ".####...####. ##..##.##..## ##.....##..## ##.###.##..## ##..##.##..## ##..##.##..## .####...####.",
}

// timeTo is the time until a tick, as the player's own snake will meet it. In a replay it
// is what the players had, whatever the speed.
func (s *scene) timeTo(t game.Tick) time.Duration {
	period := time.Duration(float64(s.match.Period) * cmp.Or(s.o.Speed, 1))
	return time.Duration(t-min(t, s.match.Tick)) * period
}

func (s *scene) secondsTo(t game.Tick) int { return int((s.timeTo(t) + time.Second - 1) / time.Second) }

// drawCountdown writes on the ground, so that it hides no snake.
func (s *scene) drawCountdown() {
	start := s.state.RoundStart
	if !s.state.Playing() || s.match.Tick >= start+goTicks {
		return
	}
	word, colour, share := strconv.Itoa(s.secondsTo(start)), s.palette.Accent, 0.8
	if s.match.Tick >= start {
		word, share = "GO", 0.45
		if !s.lively {
			return // in letters or a flat colour it could be taken for a wall
		}
		share *= 1 - float64(s.match.Tick-start)/goTicks
	} else if s.lively {
		share = 0.3 + 0.6*float64((s.timeTo(start)-1)%time.Second)/float64(time.Second)
	}
	rows := strings.Fields(bigLetters[word])
	if len(rows) == 0 {
		return
	}
	dot := max(1, s.field.Dy()/10)
	if !s.pixels {
		dot = (dot + 1) &^ 1
	}
	size := image.Pt(len(rows[0])*dot, (len(rows)*dot+1)/2)
	at := s.clearOfPlayer(size, image.Pt(2, 2), image.Pt(1, 2), image.Pt(3, 2), image.Pt(2, 1), image.Pt(2, 3)).Min
	for i := range len(rows) * dot * size.X {
		x, y := i%size.X, i/size.X
		switch {
		case rows[y/dot][x/dot] != '#':
		case s.pixels:
			s.tint(at.X+x, 2*at.Y+y, colour, share)
		case s.theme.Depth == theme.NoColour:
			s.write(at.X+x, at.Y+y/2, 1, line{s.strong(word, colour)})
		default:
			s.write(at.X+x, at.Y+y/2, 1, line{s.badge(word, colour)})
		}
	}
}

// clearOfPlayer places a box on the field, at the first of some places that is well away
// from the player's heads. A place is the box's middle, in quarters of the field.
func (s *scene) clearOfPlayer(size image.Point, places ...image.Point) (box image.Rectangle) {
	fewest := len(s.room.Seats) + 1
	for _, place := range places {
		corner := s.field.Min.Add(image.Pt(s.field.Dx()*place.X/4, s.field.Dy()*place.Y/4)).Sub(size.Div(2))
		corner.X = max(0, min(max(corner.X, s.field.Min.X), s.field.Max.X-size.X))
		corner.Y = max(0, min(max(corner.Y, s.field.Min.Y), s.field.Max.Y-size.Y))
		tried, hidden := image.Rectangle{corner, corner.Add(size)}, 0
		for _, seat := range s.room.Seats {
			if head, ok := s.lastHead(seat); ok && s.spotsOf(head).Inset(-2).Overlaps(tried) {
				hidden++
			}
		}
		if hidden < fewest {
			box, fewest = tried, hidden
		}
	}
	return box
}

// lastHead returns where a seat's head is, or where it died.
func (s *scene) lastHead(seat game.Seat) (game.Point, bool) {
	if s.alive(seat) {
		return s.body(seat)[0], true
	}
	if snake := s.state.Snake(seat); snake != nil && len(snake.Body) > 0 {
		return snake.Body[0], true
	}
	return game.Point{}, false
}

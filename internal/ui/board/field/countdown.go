package field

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

// bigLetters has a bitmap for each word, with spaces between its rows.
var bigLetters = map[string]string{
	"1":  "..##.. .###.. ..##.. ..##.. ..##.. ..##.. .####.",
	"2":  ".####. ##..## ....## ...##. ..##.. .##... ######",
	"3":  ".####. ##..## ....## ..###. ....## ##..## .####.",
	"4":  "...##. ..###. .####. ##.##. ###### ...##. ...##.",
	"5":  "###### ##.... #####. ....## ....## ##..## .####.",
	"GO": ".####...####. ##..##.##..## ##.....##..## ##.###.##..## ##..##.##..## ##..##.##..## .####...####.",
}

// timeTo returns the time until the player's own snake reaches a tick. In a replay it is
// the time that the players had, whatever the speed.
func (r *Renderer) timeTo(t game.Tick) time.Duration {
	period := time.Duration(float64(r.Match.Period) * cmp.Or(r.Options.Speed, 1))
	return time.Duration(t-min(t, r.Match.Tick)) * period
}

func (r *Renderer) secondsTo(t game.Tick) int {
	return int((r.timeTo(t) + time.Second - 1) / time.Second)
}

// drawCountdown draws on the floor, so that it hides no snake.
func (r *Renderer) drawCountdown() {
	start := r.State.RoundStart
	word, colour, share := strconv.Itoa(r.secondsTo(start)), r.Palette.Accent, 0.8
	switch left := r.Room.StartsAt.Sub(r.Now); {
	case r.Room.Paused && left > 0:
		seconds := (left + time.Second - 1) / time.Second
		word = strconv.Itoa(int(seconds))
		r.RedrawAt(r.Room.StartsAt.Add(-(seconds - 1) * time.Second))
	case !r.State.Playing() || r.Match.Tick >= start+goTicks:
		return
	case r.Match.Tick >= start && !r.Effects:
		return // as text or in a flat colour, GO could be taken for a wall
	case r.Match.Tick >= start:
		word, share = "GO", 0.45*(1-float64(r.Match.Tick-start)/goTicks)
	case r.Effects && r.Theme.Depth == theme.TrueColour: // with fewer colours it would fade to a wall's grey
		share = 0.3 + 0.6*float64((r.timeTo(start)-1)%time.Second)/float64(time.Second)
	}
	rows := strings.Fields(bigLetters[word])
	if len(rows) == 0 {
		return
	}
	dot := max(1, r.Field.Dy()/10)
	if !r.Pixels {
		dot = (dot + 1) &^ 1
	}
	size := image.Pt(len(rows[0])*dot, (len(rows)*dot+1)/2)
	at := r.PlaceBox(size, image.Pt(2, 2), image.Pt(1, 2), image.Pt(3, 2), image.Pt(2, 1), image.Pt(2, 3)).Min
	for i := range len(rows) * dot * size.X {
		switch x, y := i%size.X, i/size.X; {
		case rows[y/dot][x/dot] != '#':
		case r.Pixels:
			r.Tint(at.X+x, 2*at.Y+y, colour, share)
		case r.Theme.Depth == theme.NoColour:
			r.Write(at.X+x, at.Y+y/2, 1, r.Bold(word, colour))
		default:
			r.Write(at.X+x, at.Y+y/2, 1, r.Badge(word, colour))
		}
	}
}

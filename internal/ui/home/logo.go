package home

import (
	"time"

	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

var logoPixels = [...]string{
	"### #  # ### # # ### #   # # ### ###",
	"#   ## # # # # # #   #   # # # # #  ",
	"### # ## ### ##  ##  # # # # ##  ## ",
	"  # #  # # # # # #   # # # # # # #  ",
	"### #  # # # # # ### ##### # # # ###",
}

const (
	// wireFrom is the column at which the second half of the name starts.
	wireFrom = 21
	// The snake runs on a ring around the name, in square cells.
	ringWidth, ringHeight = 40, 9
	ringLength            = 2 * (ringWidth + ringHeight - 2)
	logoSnakeLength       = 16
	// The snake stops just short of a meal, and each key sends it on to the next.
	mealEvery = 13
	firstGoal = 5*mealEvery - 3
	logoStep  = 25 * time.Millisecond
)

// A logo is the game's name with a snake that runs around it for a moment and then rests,
// so that a title screen left alone costs nothing.
type logo struct {
	// head and goal count cells along the ring.
	head, goal int
	movedAt    time.Time
}

// runOn sends the snake to the next meal.
func (l *logo) runOn() {
	if l.goal-l.head < mealEvery {
		l.goal += mealEvery
	}
}

// logoScale returns how many rows a cell of the logo gets. With 0, there is only room for a word.
func logoScale(width, height int) int { return max(0, min(width/(2*ringWidth), height/ringHeight, 2)) }

// advance moves the snake, and returns when it moves next, or the zero time.
func (l *logo) advance(now time.Time, still bool) (again time.Time) {
	if still {
		l.head = l.goal
	}
	if l.movedAt.IsZero() {
		l.movedAt = now
	}
	steps := min(int(now.Sub(l.movedAt)/logoStep), l.goal-l.head)
	l.head, l.movedAt = l.head+steps, l.movedAt.Add(time.Duration(steps)*logoStep)
	if l.head == l.goal {
		l.movedAt = time.Time{}
		return again
	}
	return l.movedAt.Add(logoStep)
}

func (l *logo) draw(area widget.Area, scale int, now time.Time, still bool) (again time.Time) {
	t := area.Theme
	if scale == 0 {
		area.Centre(0, t.Accent, "S N A K E W I R E")
		return again
	}
	if still && l.head > 0 {
		l.goal = l.head
	}
	again = l.advance(now, still)
	area = area.Middle(2*scale*ringWidth, scale*ringHeight)
	square := func(x, y int, colour theme.RGB, plain string) {
		area.Part(2*scale*x, scale*y, 2*scale, scale).Block(colour, plain)
	}
	headX, _ := onRing(l.head)
	for y, row := range logoPixels {
		for x, pixel := range row {
			if pixel == ' ' {
				continue
			}
			colour := t.SnakeRGB(0)
			if x >= wireFrom {
				colour = t.SnakeRGB(1)
			}
			colour = shade(t, colour, t.Palette.Background, 0.07*float64(y))
			if near := max(x+2-headX, headX-x-2); near < 4 && !again.IsZero() {
				colour = shade(t, colour, t.Palette.Text, 0.15*float64(4-near))
			}
			square(x+2, y+2, colour, "#")
		}
	}
	x, y := onRing((l.head/mealEvery + 1) * mealEvery)
	square(x, y, t.Palette.Food, "*")
	for i := range min(logoSnakeLength, l.head+1) {
		x, y := onRing(l.head - i)
		if i == 0 {
			square(x, y, t.Palette.Mine, "@")
		} else {
			square(x, y, shade(t, t.SnakeRGB(2), t.Palette.Background, 0.5*float64(i)/logoSnakeLength), "o")
		}
	}
	return again
}

// shade mixes colours only where the terminal has the ones between.
func shade(t *theme.Theme, colour, toward theme.RGB, share float64) theme.RGB {
	return widget.If(t.Depth == theme.TrueColour, colour.Mix(toward, share), colour)
}

// onRing returns the nth cell of the ring, clockwise from the top left.
func onRing(n int) (x, y int) {
	const across, down = ringWidth - 1, ringHeight - 1
	n %= ringLength
	switch {
	case n < across:
		return n, 0
	case n < across+down:
		return across, n - across
	case n < 2*across+down:
		return 2*across + down - n, down
	}
	return 0, ringLength - n
}

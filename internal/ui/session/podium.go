package session

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// The steps rise for riseTime, and confetti falls until celebrationTime.
	riseTime        = 600 * time.Millisecond
	celebrationTime = 3 * time.Second
	// animationStep is the time between two pictures of the podium.
	animationStep = 50 * time.Millisecond
)

// drawPodium shows the first three on their steps, as they are some time after the match.
func (r *results) drawPodium(area widget.Area, placings []lobby.Placing, age time.Duration) {
	t := area.Theme
	if len(placings) > 0 && placings[0].Won && age < celebrationTime {
		drawConfetti(area, age)
	}
	if age < celebrationTime {
		r.app.RedrawAt(time.Now().Add(animationStep))
	}
	width := area.W / 3
	for i, p := range placings[:min(len(placings), 3)] {
		step := area.Part([...]int{1, 0, 2}[i]*width, 0, width, area.H)
		full := max(1, min(area.H-3, 15)*(4-min(int(p.Place), 3))/3)
		height := max(1, int(time.Duration(full)*min(age, riseTime)/riseTime))
		colour := t.SnakeRGB(p.Colour)
		if r.view.Room.Settings.Rules.Teams > 0 {
			colour = t.TeamRGB(p.Team)
		}
		top := step.H - height
		step.Part(1, top, width-2, height).Block(colour, "#")
		step.Centre(top+min(1, height-1), t.Style(t.Palette.Background, colour).Bold(true), fmt.Sprintf(" %d ", p.Place))
		step.Centre(top-1, r.colourOf(p.Player).Bold(true), p.Name)
		if p.Won && age >= riseTime {
			step.Centre(top-2, t.Warning, area.Glyph("★ winner ★", "* winner *"))
		}
	}
}

func drawConfetti(area widget.Area, age time.Duration) {
	// The same pieces fall in every picture, so nothing need be kept between two.
	pieces := rand.New(rand.NewPCG(1, 2))
	for i := range area.W {
		x, delay, fall := pieces.IntN(area.W), pieces.Float64()/2, 0.3+pieces.Float64()/5
		if share := (float64(age)/float64(celebrationTime) - delay) / fall; share >= 0 {
			y := int(share * float64(area.H))
			area.Print(x+y/2%2, y, area.Theme.Snake(uint8(i%8)), string("*+.'"[(i+y)%4]))
		}
	}
}

package field

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// The cells that a rollback undid fade out in fadeSteps pictures, fadeStep apart.
const fadeSteps, fadeStep = 3, 60 * time.Millisecond

// A rollback tracks one of the player's snakes, to notice when its prediction was wrong.
type rollback struct {
	// body and start are the snake's as it was last drawn.
	body  []game.Point
	start game.Tick
	// undone are the cells that the last rollback took it off, at undoneAt.
	undone   []game.Point
	undoneAt time.Time
}

// findRollbacks looks for a head that was drawn on a cell which the body does not pass through.
func (r *Renderer) findRollbacks() {
	for seat := range game.Seat(len(r.State.Snakes)) {
		if !r.Mine(seat) {
			continue
		}
		last, body, start := &r.rollbacks[seat], r.Snakes[seat].Body, r.State.Snakes[seat].Start
		if len(last.body) > 0 && len(body) > 0 && last.start == start && !slices.Contains(body, last.body[0]) {
			last.undone, last.undoneAt = last.undone[:0], r.Now
			for _, p := range last.body {
				if slices.Contains(body, p) {
					break
				}
				last.undone = append(last.undone, p)
			}
		}
		last.body, last.start = append(last.body[:0], body...), start
	}
}

// drawRollbacks fades the cells that a rollback has just taken the player's snake off.
func (r *Renderer) drawRollbacks() {
	if r.LowBandwidth {
		return
	}
	for _, s := range r.Living {
		if last := &r.rollbacks[s.Seat]; r.Recent(last.undoneAt, fadeSteps*fadeStep) {
			n := r.Now.Sub(last.undoneAt) / fadeStep
			r.RedrawAt(last.undoneAt.Add((n + 1) * fadeStep))
			for _, p := range last.undone {
				r.drawFaint(p, s.Colour, 0.7*float64(fadeSteps-n)/fadeSteps)
			}
		}
	}
}

func (r *Renderer) drawFaint(p game.Point, colour theme.RGB, share float64) {
	switch {
	case r.State.Wall(p):
	case r.Pixels:
		r.tintCell(p, colour, share)
	default:
		r.writeCell(p, canvas.Span{Text: "..", Fg: colour})
	}
}

var headingArrows = [...]string{game.Up: "▴ ", game.Right: "▸ ", game.Down: "▾ ", game.Left: " ◂"}

// drawHeadings shows which way each waiting snake will set off.
func (r *Renderer) drawHeadings() {
	for _, s := range r.Living {
		p, length := s.Body[0], 1
		if r.Mine(s.Seat) {
			length = 4
		}
		for i := 0; s.Waiting && i < length; i++ {
			p = r.State.Next(p, s.Heading)
			if r.State.Wall(p) {
				break
			}
			if r.Pixels && r.Scale == 2 {
				r.writeCell(p, canvas.Span{Text: headingArrows[s.Heading], Fg: s.Colour})
			} else {
				r.drawFaint(p, s.Colour, 0.4-0.08*float64(i))
			}
		}
	}
}

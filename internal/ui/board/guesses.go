package board

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

// A correction fades in correctionSteps pictures.
const (
	correctionTime  = 180 * time.Millisecond
	correctionSteps = 3
)

// drawGuesses draws faintly what is not so, or not yet: where others have probably got
// to, and where a rollback has taken the player's snake from.
func (s *scene) drawGuesses() {
	if s.o.LowBandwidth {
		return
	}
	for seat := range game.Seat(len(s.state.Snakes)) {
		if !s.alive(seat) {
			continue
		}
		colour := s.colourOf(s.state.Snakes[seat].Player)
		for i, p := range s.match.Snakes[seat].Ahead {
			s.drawFaint(p, colour, max(0.12, 0.26-0.05*float64(i)))
		}
		if own := &s.own[seat]; s.within(correctionTime, own.undoneAt) {
			const each = correctionTime / correctionSteps
			n := s.now.Sub(own.undoneAt) / each
			s.wakeAt(own.undoneAt.Add((n + 1) * each))
			for _, p := range own.undone {
				s.drawFaint(p, colour, 0.7*float64(correctionSteps-n)/correctionSteps)
			}
		}
	}
}

func (s *scene) drawFaint(p game.Point, colour rgb, share float64) {
	switch {
	case s.state.Wall(p):
	case s.pixels:
		s.wash(p, colour, share)
	default:
		s.stamp(p, span{text: "..", fg: colour}, false)
	}
}

// drawHeadings shows which way each snake will set off, while it waits.
func (s *scene) drawHeadings() {
	for seat := range game.Seat(len(s.state.Snakes)) {
		if !s.alive(seat) || !s.waiting(seat) {
			continue
		}
		p, colour, length := s.body(seat)[0], s.colourOf(s.state.Snakes[seat].Player), 1
		if s.mine(seat) {
			length = 4
		}
		heading := s.match.Snakes[seat].Heading
		for i := range length {
			if p = s.state.Next(p, heading); s.state.Wall(p) {
				break
			}
			if s.pixels && s.scale == 2 {
				s.stamp(p, span{text: [...]string{game.Up: "▴ ", game.Right: "▸ ", game.Down: "▾ ", game.Left: " ◂"}[heading], fg: colour}, false)
			} else {
				s.drawFaint(p, colour, 0.4-0.08*float64(i))
			}
		}
	}
}

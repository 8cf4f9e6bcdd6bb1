package board

import (
	"math"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// Lives of effects, in ticks.
const (
	deathTicks  = 7
	rippleTicks = 3
	// beaconTicks is how long a ring takes to close in on a snake that waits to start.
	beaconTicks = 8
)

// drawLight tints the ground. None of it is needed to play.
func (s *scene) drawLight() {
	if s.theme.Depth == theme.TrueColour {
		s.drawGlow()
	}
	for _, m := range s.meals {
		if age, ok := s.age(m.tick, rippleTicks); ok {
			s.drawRing(m.At, 0.9+0.6*age, s.itemColour(m.Kind), 0.5*(1-age/rippleTicks))
		}
	}
	for _, seat := range s.room.Seats {
		if s.alive(seat) && s.waiting(seat) {
			age, _ := s.age(s.state.Tick-s.state.Tick%beaconTicks, beaconTicks)
			s.drawRing(s.body(seat)[0], 5-4*age/beaconTicks, s.colourOf(s.state.Snakes[seat].Player), 0.15+0.5*age/beaconTicks)
		}
	}
	if !s.state.Playing() && s.state.Winners != 0 {
		s.drawConfetti()
	}
}

func (s *scene) drawGlow() {
	glow := func(p game.Point, cells float64, colour rgb, strength float64) {
		radius := cells * float64(s.scale)
		// Its outer quarter would be too faint to see, and is nearly half of its cells.
		s.around(p, 0.75*radius, func(x, y int, distance float64) {
			near := 1 - distance/radius
			s.tint(x, y, colour, strength*near*near)
		})
	}
	for _, item := range s.state.Items {
		if s.scale > 2 || item.Kind != game.Food {
			glow(item.At, 1.8, s.itemColour(item.Kind), 0.35)
		}
	}
	for seat := range game.Seat(len(s.state.Snakes)) {
		if s.crowned(seat) && s.alive(seat) {
			glow(s.body(seat)[0], 3.2, s.colourOf(s.state.Snakes[seat].Player), 0.36)
		}
	}
}

// around visits the pixels within a radius of a cell's centre.
func (s *scene) around(p game.Point, radius float64, visit func(x, y int, distance float64)) {
	cx, cy := s.centre(p)
	for y := max(int(cy-radius), 2*s.clip.Min.Y); y <= min(int(cy+radius), 2*s.clip.Max.Y); y++ {
		for x := max(int(cx-radius), s.clip.Min.X); x <= min(int(cx+radius), s.clip.Max.X); x++ {
			dx, dy := float64(x)-cx, float64(y)-cy
			if distance := math.Sqrt(dx*dx + dy*dy); distance < radius {
				visit(x, y, distance)
			}
		}
	}
}

func (s *scene) drawRing(p game.Point, cells float64, colour rgb, strength float64) {
	radius := cells * float64(s.scale)
	s.around(p, radius+1, func(x, y int, distance float64) {
		s.tint(x, y, colour, strength*(1-math.Abs(distance-radius)))
	})
}

// scatter returns a number from 0 to 1 that looks random, and is the same in every picture.
func scatter(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// drawRemains makes the dead flash and crumble.
func (s *scene) drawRemains() {
	for seat, snake := range s.state.Snakes {
		if snake.Alive || len(snake.Body) == 0 || snake.Death.Tick == 0 {
			continue
		}
		age, ok := s.age(snake.Death.Tick, deathTicks)
		if !ok {
			continue
		}
		colour, left := s.colourOf(snake.Player), 1-age/deathTicks
		for i, p := range snake.Body {
			switch {
			case s.state.Wall(p) || !s.inView(p):
			case s.lively:
				s.crumble(p, colour.Mix(s.palette.Mine, 0.8-age/1.5), left)
			case s.calm || scatter(seat, i) < left:
				s.drawFaint(p, colour, 0.25)
			}
		}
		crash := snake.Body[0]
		if !s.state.Map.Contains(crash) && len(snake.Body) > 1 {
			crash = snake.Body[1]
		}
		if s.lively {
			s.drawRing(crash, 0.8+age, colour, 0.6*left*left*left)
			s.drawSparks(crash, colour, left)
		} else if s.scale%2 == 0 && !s.state.Wall(crash) {
			s.stamp(crash, span{text: "XX", fg: s.palette.Danger, bold: true}, false)
		}
	}
}

func (s *scene) crumble(p game.Point, colour rgb, left float64) {
	at, side := s.corner(p), s.scale-s.gap()
	for i := range side * side {
		if scatter(int(p.X)<<8+int(p.Y), i) < 1.3*left*left {
			s.tint(at.X+i%side, at.Y+i/side, colour, 0.15+0.75*left*left)
		}
	}
}

func (s *scene) drawSparks(from game.Point, colour rgb, left float64) {
	x, y := s.centre(from)
	for i := range 8 * s.scale {
		sin, cos := math.Sincos(2 * math.Pi * scatter(i, int(from.X)))
		reach := float64(s.scale) * (2 + 4*scatter(i, 200+int(from.Y))) * (1 - left*left)
		s.tint(int(x+cos*reach), int(y+sin*reach), colour.Mix(s.palette.Mine, scatter(i, 7)*left), left)
	}
}

func (s *scene) drawConfetti() {
	age, ok := s.age(s.state.RoundEnd, afterglow)
	if !ok {
		return
	}
	w, h := float64(s.field.Dx()), float64(2*s.field.Dy())
	for i := range s.field.Dx() {
		x := w*scatter(i, 1) + 1.5*math.Sin(age/2+float64(i))
		y := h * (age*(0.045+0.04*scatter(i, 2)) - 0.7*scatter(i, 3))
		colour := s.theme.SnakeRGB(uint8(i % 8))
		s.tint(s.field.Min.X+int(x), 2*s.field.Min.Y+int(math.Floor(y)), colour, 0.5+0.5*scatter(i, 4))
	}
}

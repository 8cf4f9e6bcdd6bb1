package field

import (
	"math"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

const (
	// mealTicks is how long a meal shows as a lump in the snake that passes over it.
	mealTicks = 30
	// rippleTicks is how long a ring spreads from a meal.
	rippleTicks = 3
	// beaconTicks is how long a ring takes to close in on a snake that waits to start.
	beaconTicks = 8
)

// A meal is an item that a snake took.
type meal struct {
	game.Item
	seat game.Seat
	tick game.Tick
}

// findMeals looks for items that have gone from under a head since the last picture.
func (r *Renderer) findMeals() {
	r.meals = slices.DeleteFunc(r.meals, func(m meal) bool { return r.State.Tick >= m.tick+mealTicks })
	passed := int(r.State.Tick - r.tick)
	for _, item := range r.items {
		if _, there := r.State.ItemAt(item.At); there || r.State.Round != r.round || passed > 3 {
			continue
		}
		for seat, snake := range r.State.Snakes {
			entered := passed
			if snake.Boosting {
				entered *= 2
			}
			if snake.Alive && slices.Contains(snake.Body[:min(entered, len(snake.Body))], item.At) {
				r.meals = append(r.meals, meal{item, game.Seat(seat), r.State.Tick})
			}
		}
	}
	r.tick, r.round, r.items = r.State.Tick, r.State.Round, append(r.items[:0], r.State.Items...)
}

// effectAge is [picture.Context.Age], in whole ticks where cells are small. There an effect moves by
// less than a pixel in half a tick, and each of its pixels is sent again for every step.
func (r *Renderer) effectAge(t game.Tick, lifetime float64) (float64, bool) {
	age, ok := r.Age(t, lifetime)
	if r.Scale <= 2 {
		age = math.Floor(age)
	}
	return age, ok
}

// drawLight tints the floor. None of it is needed to play, so a crowded small board has less.
func (r *Renderer) drawLight() {
	for _, item := range r.State.Items {
		if r.Scale > 2 || item.Kind != game.Food {
			r.drawGlow(item.At, 1.8, itemColour(r.Palette, item.Kind), 0.35)
		}
	}
	for _, s := range r.Living {
		if s.Swerving {
			r.drawGlow(s.Body[0], 3.6, r.Palette.Warning, 0.6)
		} else if r.Highlighted(s.Seat) && r.Scale != 2 {
			r.drawGlow(s.Body[0], 3.2, s.Colour, 0.36)
		}
	}
	for _, m := range r.meals {
		if age, ok := r.effectAge(m.tick, rippleTicks); ok && (r.Scale > 2 || r.Highlighted(m.seat)) {
			r.drawRing(m.At, 0.9+0.6*age, itemColour(r.Palette, m.Kind), 0.5*(1-age/rippleTicks))
		}
	}
	for _, seat := range r.Room.Seats {
		if r.Alive(seat) && r.Snakes[seat].Waiting {
			age, _ := r.Age(r.State.Tick-r.State.Tick%beaconTicks, beaconTicks)
			r.drawRing(r.Snakes[seat].Body[0], 5-4*age/beaconTicks, r.Snakes[seat].Colour, 0.15+0.5*age/beaconTicks)
		}
	}
	if !r.State.Playing() && r.State.Winners != 0 {
		r.drawConfetti()
	}
}

func (r *Renderer) drawGlow(p game.Point, cells float64, colour theme.RGB, strength float64) {
	if r.Theme.Depth < theme.TrueColour {
		return
	}
	radius := cells * float64(r.Scale)
	// Its outer quarter would be too faint to see, and is nearly half of its pixels.
	r.eachPixelWithin(p, 0.75*radius, func(x, y int, distance float64) {
		near := 1 - distance/radius
		r.Tint(x, y, colour, strength*near*near)
	})
}

func (r *Renderer) drawRing(p game.Point, cells float64, colour theme.RGB, strength float64) {
	radius := cells * float64(r.Scale)
	r.eachPixelWithin(p, radius+1, func(x, y int, distance float64) {
		r.Tint(x, y, colour, strength*(1-math.Abs(distance-radius)))
	})
}

// eachPixelWithin visits the pixels within a radius of a cell's centre.
func (r *Renderer) eachPixelWithin(p game.Point, radius float64, visit func(x, y int, distance float64)) {
	cx, cy := r.centre(p)
	for y := max(int(cy-radius), 2*r.Clip.Min.Y); y <= min(int(cy+radius), 2*r.Clip.Max.Y); y++ {
		for x := max(int(cx-radius), r.Clip.Min.X); x <= min(int(cx+radius), r.Clip.Max.X); x++ {
			dx, dy := float64(x)-cx, float64(y)-cy
			if distance := math.Sqrt(dx*dx + dy*dy); distance < radius {
				visit(x, y, distance)
			}
		}
	}
}

// noise returns a number from 0 to 1 that looks random, and is the same in every picture.
func noise(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// drawDeaths makes dead snakes flash and crumble.
func (r *Renderer) drawDeaths() {
	for seat, snake := range r.State.Snakes {
		if snake.Alive || len(snake.Body) == 0 || snake.Death.Tick == 0 {
			continue
		}
		age, ok := r.effectAge(snake.Death.Tick, picture.DeathTicks)
		if !ok {
			continue
		}
		colour, left := r.Colour(snake.Player), 1-age/picture.DeathTicks
		for i, p := range snake.Body {
			switch {
			case r.State.Wall(p) || !r.InView(p):
			case r.Effects:
				r.drawCrumbs(p, colour.Mix(r.Palette.Mine, 0.8-age/1.5), left)
			case !r.Animated || noise(seat, i) < left:
				r.drawFaint(p, colour, 0.25)
			}
		}
		crash := snake.Body[0]
		if !r.State.Map.Contains(crash) && len(snake.Body) > 1 {
			crash = snake.Body[1]
		}
		if r.Effects {
			r.drawRing(crash, 0.8+age, colour, 0.6*left*left*left)
			r.drawSparks(crash, colour, left)
		} else if r.Scale%2 == 0 && !r.State.Wall(crash) {
			r.writeCell(crash, canvas.Span{Text: "XX", Fg: r.Palette.Danger, Bold: true})
		}
	}
}

// drawCrumbs and drawSparks fade out as left goes from 1 to 0.
func (r *Renderer) drawCrumbs(p game.Point, colour theme.RGB, left float64) {
	at, side := r.Corner(p), r.bodyWidth()
	for i := range side * side {
		if noise(int(p.X)<<8+int(p.Y), i) < 1.3*left*left {
			r.Tint(at.X+i%side, at.Y+i/side, colour, 0.15+0.75*left*left)
		}
	}
}

func (r *Renderer) drawSparks(from game.Point, colour theme.RGB, left float64) {
	x, y := r.centre(from)
	for i := range 8 * r.Scale {
		sin, cos := math.Sincos(2 * math.Pi * noise(i, int(from.X)))
		reach := float64(r.Scale) * (2 + 4*noise(i, 200+int(from.Y))) * (1 - left*left)
		r.Tint(int(x+cos*reach), int(y+sin*reach), colour.Mix(r.Palette.Mine, noise(i, 7)*left), left)
	}
}

func (r *Renderer) drawConfetti() {
	age, ok := r.Age(r.State.RoundEnd, picture.VictoryTicks)
	if !ok {
		return
	}
	w, h := float64(r.Field.Dx()), float64(2*r.Field.Dy())
	for i := range r.Field.Dx() {
		x := w*noise(i, 1) + 1.5*math.Sin(age/2+float64(i))
		y := h * (age*(0.045+0.04*noise(i, 2)) - 0.7*noise(i, 3))
		r.Tint(r.Field.Min.X+int(x), 2*r.Field.Min.Y+int(math.Floor(y)), r.Theme.SnakeRGB(uint8(i%8)), 0.5+0.5*noise(i, 4))
	}
}

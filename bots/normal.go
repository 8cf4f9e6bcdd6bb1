package bots

import (
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// normal takes the shortest way to food among the moves that leave it space for its body.
// It does not think about what the others will do, beyond their next step.
type normal struct {
	random *rand.Rand
	flood  hazard.Flood
}

func (b *normal) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := &s.Snakes[seat]
	b.flood.Load(s, seat)
	need := hazard.SpaceNeeded(s, me)
	toFood := moveToFood(&b.flood, s, seat)
	var best choice
	for d, p := range hazard.Survivable(s, seat) {
		c := choice{move: d, space: b.flood.Space(p, need), safe: !hazard.Contested(s, seat, p)}
		c.rating = b.random.IntN(2) + ringRating(s, p)
		switch exits := b.flood.Exits(p); {
		case c.space < need:
			c.rating -= 8 * exits // shut in: keep to the walls, and waste no cell
		case d == toFood:
			c.rating += 8
		case exits < 2:
			c.rating -= 4
		}
		if d == me.Heading {
			c.rating += 2
		}
		best = better(best, c, need)
	}
	return best.move
}

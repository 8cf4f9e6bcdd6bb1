package bots

import (
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// easySight is how far away easy notices food.
	easySight = 9
	// easySpace is the largest pocket that easy recognises as a trap.
	easySpace = 5
	// randomTurnOdds is the mean number of ticks between random turns.
	randomTurnOdds = 9
	// lapseOdds is the mean number of ticks between those in which easy forgets to steer.
	lapseOdds = 40
	// easyWarmUp spares a new snake those lapses, so that no round ends before it has begun.
	easyWarmUp game.Tick = 50
)

// easy wanders, eats what it comes across, and makes a beginner's mistakes: it reacts
// late, overlooks other heads half the time, and walks into all but the smallest traps.
type easy struct{ random *rand.Rand }

func (b *easy) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := &s.Snakes[seat]
	if s.Tick > me.Start+easyWarmUp && b.random.IntN(lapseOdds) == 0 {
		return game.Straight
	}
	sight := easySight
	if starving(s, me) {
		sight = anyDistance
	}
	food, seen := nearestItem(s, me, sight)
	randomTurn, seesHeads := b.random.IntN(randomTurnOdds) == 0, b.random.IntN(2) == 0
	var best choice
	for d, p := range hazard.Survivable(s, seat) {
		c := choice{move: d, space: quickSpace(s, me, p, easySpace), safe: !seesHeads || !hazard.Contested(s, seat, p)}
		c.rating = b.random.IntN(2) + ringRating(s, p)
		if (d == me.Heading) != randomTurn {
			c.rating += 2
		}
		if seen {
			c.rating -= 2 * hazard.Distance(s, p, food)
		}
		best = better(best, c, easySpace)
	}
	return best.move
}

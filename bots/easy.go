package bots

import (
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
)

const (
	// easySight is how far away easy notices food.
	easySight = 9
	// easyRoom is the largest pocket that easy knows for a trap.
	easyRoom = 5
	// whimOdds is the mean number of ticks between turns for no reason.
	whimOdds = 9
	// lapseOdds is the mean number of ticks between those in which easy forgets to steer.
	lapseOdds = 40
	// easyGrace spares a new snake those lapses, so that no round ends before it has begun.
	easyGrace game.Tick = 50
)

// easy wanders, eats what it comes across, and makes a beginner's mistakes: it reacts
// late, overlooks other heads half the time, and walks into all but the smallest traps.
type easy struct{ random *rand.Rand }

func (b *easy) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := &s.Snakes[seat]
	if s.Tick > me.Start+easyGrace && b.random.IntN(lapseOdds) == 0 {
		return game.Straight
	}
	sight := easySight
	if starving(s, me) {
		sight = anyDistance
	}
	food, seen := nearestItem(s, me, sight)
	whim, watchful := b.random.IntN(whimOdds) == 0, b.random.IntN(2) == 0
	var best choice
	for _, d := range game.Dirs() {
		p := s.Next(me.Head(), d)
		if !me.CanFace(d) || fatal(s, seat, p) {
			continue
		}
		c := choice{move: d, room: glance(s, me, p, easyRoom), calm: !watchful || !contested(s, seat, p)}
		c.appeal = b.random.IntN(2) + ringAppeal(s, p)
		if (d == me.Heading) != whim {
			c.appeal += 2
		}
		if seen {
			c.appeal -= 2 * distance(s, p, food)
		}
		best = best.or(c, easyRoom)
	}
	return best.move
}

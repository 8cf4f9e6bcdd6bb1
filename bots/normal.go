package bots

import (
	"math/rand/v2"

	"github.com/snakewire/snakewire/game"
)

// normal takes the shortest way to food among the moves that leave it room for its body.
// It does not think about what the others will do, beyond their next step.
type normal struct {
	random *rand.Rand
	survey survey
}

func (b *normal) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := &s.Snakes[seat]
	b.survey.read(s, seat)
	need := min(roomFor(len(me.Body)), surveyCells)
	if s.Rules.Mode.KeepsTail() {
		need = surveyCells / 2
	}
	toFood := b.survey.wayToFood(s, seat)
	var best choice
	for _, d := range game.Dirs() {
		p := s.Next(me.Head(), d)
		if !me.CanFace(d) || fatal(s, seat, p) {
			continue
		}
		c := choice{move: d, room: b.survey.room(s, p, need), calm: !contested(s, seat, p)}
		c.appeal = b.random.IntN(2) + ringAppeal(s, p)
		switch exits := b.survey.exits(s, p); {
		case c.room < need:
			c.appeal -= 8 * exits // shut in: keep to the walls, and waste no cell
		case d == toFood:
			c.appeal += 8
		case exits < 2:
			c.appeal -= 4
		}
		if d == me.Heading {
			c.appeal += 2
		}
		best = best.or(c, need)
	}
	return best.move
}

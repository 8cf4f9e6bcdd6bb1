package bots

import "github.com/snakewire/snakewire/game"

// A choice is a move that is not fatal, as the bots that do not search weigh it.
type choice struct {
	move game.Dir
	// room counts the cells that the move leaves within reach.
	room int
	// calm is false where another head may arrive too.
	calm   bool
	appeal int
}

// or returns the better choice for a snake that needs the given room. A trap is certain
// and a meeting of heads is not, so room comes first.
func (c choice) or(other choice, need int) choice {
	have, offered := min(c.room, need), min(other.room, need)
	switch {
	case have != offered:
		return pick(offered > have, other, c)
	case c.calm != other.calm:
		return pick(other.calm, other, c)
	}
	return pick(other.appeal > c.appeal, other, c)
}

func pick(first bool, a, b choice) choice {
	if first {
		return a
	}
	return b
}

// ringAppeal outweighs every other appeal in a ring that is about to close, and leads inward.
func ringAppeal(s *game.State, p game.Point) int {
	const weight = 1 << 12
	if !closing(s, p) {
		return 0
	}
	return weight * (fromEdge(s.Map, p) - game.MaxSide)
}

// minRoom is the space that even the shortest snake wants ahead of it.
const minRoom = 8

// roomFor returns the space in which a snake can turn round at its ease.
func roomFor(length int) int { return 2*length + minRoom }

package bots

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// A choice is a move that is not fatal, as rated by the bots that do not search.
type choice struct {
	move game.Dir
	// space counts the cells that the move leaves within reach.
	space int
	// safe is false where another head may arrive too.
	safe   bool
	rating int
}

// better returns the better choice for a snake that needs the given space. A trap is certain
// death and a contested cell is not, so space comes first, then safety, then the rating.
func better(a, b choice, need int) choice {
	wins := b.rating > a.rating
	if spaceA, spaceB := min(a.space, need), min(b.space, need); spaceA != spaceB {
		wins = spaceB > spaceA
	} else if a.safe != b.safe {
		wins = b.safe
	}
	if wins {
		return b
	}
	return a
}

// ringRating outweighs the rest of a rating in a ring that is about to close, and leads inward.
func ringRating(s *game.State, p game.Point) int {
	const weight = 1 << 12
	if !hazard.Closing(s, p) {
		return 0
	}
	fromEdge := hazard.FromEdge(s.Map, p)
	return weight * (fromEdge - game.MaxSide)
}

// spaceNeeded returns the space in which a snake can easily turn round.
func spaceNeeded(length int) int { return 2*length + hazard.MinSpace }

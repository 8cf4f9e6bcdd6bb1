package bots

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

// ringWarning is how many ticks before a ring closes a bot starts to leave it.
const ringWarning game.Tick = 12

// closing reports whether p is in a ring that is about to close.
func closing(s *game.State, p game.Point) bool { return s.WallAt(p, s.Tick+ringWarning) }

// nearestThreat returns the distance from p to the closest head that a snake would not
// survive meeting, or limit if that is less.
func nearestThreat(s *game.State, snake *game.Snake, p game.Point, limit int) int {
	for i := range s.Snakes {
		if other := &s.Snakes[i]; other != snake && other.Alive && len(other.Body) >= len(snake.Body) {
			limit = min(limit, hazard.Distance(s, p, other.Head()))
		}
	}
	return limit
}

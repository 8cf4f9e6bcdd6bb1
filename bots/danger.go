package bots

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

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

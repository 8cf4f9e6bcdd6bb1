package guess

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestABoostIsGuessedToLastWhileItCanBePaidFor(t *testing.T) {
	headAfterThreeTicks := func(length int16) game.Point {
		snake := game.Snake{Seated: true, Alive: true, Heading: game.Right, Boosting: true, Fuel: 1}
		for x := int16(10); x > 10-length; x-- {
			snake.Body = append(snake.Body, game.Point{X: x, Y: 10})
		}
		s, err := game.NewState(game.Position{
			Rules: game.Rules{Rounds: 1, Boost: true}, Map: game.DefaultMap(), Round: 1, Snakes: []game.Snake{snake},
		})
		require.NoError(t, err)
		for plan := make([]game.Moves, 3); len(plan) > 0; plan = plan[1:] {
			Step(s, 0, plan)
		}
		return s.Snakes[0].Head()
	}
	assert.Equal(t, game.Point{X: 16, Y: 10}, headAfterThreeTicks(8))
	assert.Equal(t, game.Point{X: 14, Y: 10}, headAfterThreeTicks(game.StartLength))
}

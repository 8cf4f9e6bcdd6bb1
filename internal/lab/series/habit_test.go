package series

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestAHabitSaysWhenABotBoosts(t *testing.T) {
	// Only a boost gets the first snake to the food first.
	row := func(head, step int16) (body []game.Point) {
		for i := range int16(5) {
			body = append(body, game.Point{X: head - i*step, Y: 10})
		}
		return body
	}
	boosts := func(name string, food int16) bool {
		s, err := game.NewState(game.Position{
			Rules: game.Rules{Rounds: 1, Boost: true}, Map: game.DefaultMap(), Round: 1, Items: []game.Item{{At: game.Point{X: food, Y: 10}}},
			Snakes: []game.Snake{
				{Seated: true, Alive: true, Heading: game.Right, Body: row(5, 1)}, {Seated: true, Alive: true, Heading: game.Left, Body: row(24, -1)},
			},
		})
		require.NoError(t, err)
		e, err := ParseEntrant(name, EntrantOptions{})
		require.NoError(t, err)
		return e.newBot(1).Move(s, 0).Boosts()
	}
	const won, closeRace = 9, 15
	assert.False(t, boosts("normal", won))
	assert.True(t, boosts("normal", closeRace))
	assert.False(t, boosts("normal:never", closeRace))
	assert.True(t, boosts("rash=normal: Always", won))
	_, err := ParseEntrant("normal:often", EntrantOptions{})
	assert.ErrorContains(t, err, "never or always")
}

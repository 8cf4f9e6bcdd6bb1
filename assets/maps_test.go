package assets_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
)

func TestMapsAreTheCallersOwnWithTheDefaultFirst(t *testing.T) {
	maps := assets.Maps()
	assert.GreaterOrEqual(t, len(maps), 13)
	clear(maps)
	assert.Same(t, game.DefaultMap(), assets.Maps()[0])
}

func TestTheManualListsEveryMap(t *testing.T) {
	manual, err := os.ReadFile("../docs/maps.md")
	require.NoError(t, err)
	for _, m := range assets.Maps() {
		assert.Contains(t, string(manual), fmt.Sprintf("| `%s` | %d×%d | %d |", m.Name(), m.Width(), m.Height(), m.Capacity()))
	}
}

func TestMapsAreFair(t *testing.T) {
	for _, m := range assets.Maps()[1:] {
		t.Run(m.Name(), func(t *testing.T) {
			l := m.Layout()
			assert.Len(t, l.Spawns, m.Capacity(), "a mark for every player")
			for _, points := range [][]game.Point{l.Walls, l.Spawns} {
				for _, p := range points {
					twin := game.Point{X: int16(l.Width) - 1 - p.X, Y: int16(l.Height) - 1 - p.Y}
					assert.True(t, slices.Contains(points, twin), "%v has no twin when the map is turned round", p)
				}
			}
		})
	}
}

func TestMapsHaveNoDeadEndsOrSealedFloor(t *testing.T) {
	for _, m := range assets.Maps()[1:] {
		state, err := game.NewState(game.Position{Rules: game.DefaultRules(game.Classic), Map: m})
		require.NoError(t, err)
		l := m.Layout()
		reached := map[game.Point]bool{l.Spawns[0]: true}
		for queue := []game.Point{l.Spawns[0]}; len(queue) > 0; queue = queue[1:] {
			exits := 0
			for _, d := range game.Dirs() {
				if next := state.Next(queue[0], d); !state.Wall(next) {
					exits++
					if !reached[next] {
						reached[next], queue = true, append(queue, next)
					}
				}
			}
			assert.GreaterOrEqual(t, exits, 2, "%s: %v is a dead end", m.Name(), queue[0])
		}
		assert.Equal(t, l.Width*l.Height-len(l.Walls), len(reached), m.Name())
	}
}

package series

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func TestBattlesnakeStarts(t *testing.T) {
	starts := map[[2]game.Point]bool{}
	for seed := range uint64(300) {
		s, _, err := Battlesnake{}.begin(rand.New(rand.NewPCG(seed, 0)), newSeats("one", "two"))
		require.NoError(t, err)
		starts[[2]game.Point{s.Snakes[0].Head(), s.Snakes[1].Head()}] = true
		require.Len(t, s.Items, 3)
		for _, snake := range s.Snakes {
			assert.True(t, snake.Coiled())
			assert.Condition(t, func() (near bool) {
				for _, item := range s.Items {
					near = near || item.At.Distance(snake.Head()) == 2
				}
				return near
			})
		}
	}
	assert.Len(t, starts, 2*4*3)
}

func TestBattlesnakeFoodFallsByChanceAndNeverRunsOut(t *testing.T) {
	ticks, falls := 0, 0
	for seed := range uint64(50) {
		s, step, err := Battlesnake{}.begin(rand.New(rand.NewPCG(seed, 0)), newSeats("one", "two"))
		require.NoError(t, err)
		for ; s.Playing() && s.Tick < 60; ticks++ {
			frame := game.Frame{Moves: game.Moves{bots.StandIn(s, 0), bots.StandIn(s, 1)}}
			step(&frame)
			falls += len(frame.Events)
			require.NotEmpty(t, s.Items)
		}
	}
	assert.InDelta(t, 0.15, float64(falls)/float64(ticks), 0.03)
}

func TestAFullBattlesnakeBoardHasACellAndAMealForEach(t *testing.T) {
	for seed := range uint64(20) {
		s, _, err := Battlesnake{}.begin(rand.New(rand.NewPCG(seed, 0)), newSeats(slices.Repeat([]string{"bot"}, MaxPlayers)...))
		require.NoError(t, err)
		heads := map[game.Point]bool{}
		for _, snake := range s.Snakes {
			heads[snake.Head()] = true
		}
		assert.Len(t, heads, MaxPlayers)
		assert.Len(t, s.Items, MaxPlayers+1)
	}
}

package game_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestPeopleDoNotWatchBotsForLong(t *testing.T) {
	runner := func(y int16, length int, bot bool) game.Snake {
		snake := game.Snake{Player: game.Player{Bot: bot}, Seated: true, Alive: true, Heading: game.Right}
		for x := range length {
			snake.Body = append(snake.Body, game.Point{X: int16(10 - x), Y: y})
		}
		return snake
	}
	p := game.Position{Rules: game.DefaultRules(game.Classic), Map: game.DefaultMap(), Round: 1, Tick: 50}
	p.Rules.Wrap = true
	p.Snakes = []game.Snake{runner(1, 3, true), runner(3, 4, true), {Seated: true, Death: game.Death{Tick: 50, By: game.NoSeat}}}
	s, err := game.NewState(p)
	require.NoError(t, err)
	for s.Playing() {
		s.Step(&game.Frame{})
	}
	assert.Equal(t, game.Tick(130), s.RoundEnd)
	assert.Equal(t, game.SeatSet(0).With(1), s.Winners, "the longer bot")
}

func TestHungerAlwaysHasSomeFood(t *testing.T) {
	p := game.Position{Rules: game.DefaultRules(game.Trails), Map: game.DefaultMap(), Snakes: []game.Snake{{Seated: true}, {Seated: true}}}
	p.Rules.Hunger = true
	s, err := game.NewState(p)
	require.NoError(t, err)
	referee := game.Referee{Rand: rand.New(rand.NewPCG(1, 1)), Notice: 5}
	referee.Step(s, &game.Frame{})
	assert.Len(t, s.Items, 1)
}

func TestSpawnsKeepAwayFromTheWalls(t *testing.T) {
	for seed := range uint64(200) {
		p := game.Position{Rules: game.DefaultRules(game.Classic), Map: game.DefaultMap(), Snakes: []game.Snake{{Seated: true}, {Seated: true}}}
		s, err := game.NewState(p)
		require.NoError(t, err)
		referee := game.Referee{Rand: rand.New(rand.NewPCG(seed, 1)), Notice: 5}
		referee.Step(s, &game.Frame{})
		for _, snake := range s.Snakes {
			for _, d := range game.Dirs() {
				require.False(t, s.Wall(snake.Head().Add(d)), "seed %d", seed)
			}
		}
	}
}

package bots_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func TestHardWinsMostGamesOfTrailsAgainstThreeNormals(t *testing.T) {
	const games = 20
	wins := 0
	for seed := range uint64(games) {
		players, seat := make([]bots.Bot, 4), game.Seat(seed%4)
		for i := range players {
			players[i] = newBot("normal", 4*seed+uint64(i))
		}
		players[seat] = bots.New(bots.Hard, bots.Options{Seed: seed, Budget: 300})
		m := newMatch(t, game.DefaultRules(game.Trails), game.DefaultMap(), seed, players...)
		for m.RoundEnd == 0 {
			m.step()
		}
		if m.Snakes[seat].Wins > 0 {
			wins++
		}
	}
	assert.Greater(t, wins, games*2/3)
}

// The pocket has as many cells as the wait for the tail needs, but no path goes through them all.
func TestHardShunsARaggedPocketThatItCannotSearchToTheEnd(t *testing.T) {
	s, err := game.NewState(picture(t, classic,
		"..............",
		"...v<<<<<<<<..",
		"...v#######^..",
		"...v##.#.##^..",
		"...>A*.....^<.",
		".....#.#.###^.",
		".....#######^.",
		"........>>>>^.",
	))
	require.NoError(t, err)
	for seed := range uint64(5) {
		assert.Equal(t, game.Down, bots.New(bots.Hard, bots.Options{Seed: seed, Budget: 1}).Move(s, 0))
	}
}

func TestHardOutscoresThreeNormalsInAnArena(t *testing.T) {
	var hard, normals uint32
	for seed := range uint64(6) {
		m := newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap(), seed,
			bots.New(bots.Hard, bots.Options{Seed: seed, Budget: 200}), newBot("normal", seed), newBot("normal", seed+1), newBot("normal", seed+2)).run(600)
		hard += m.Snakes[0].Score
		normals += m.Snakes[1].Score + m.Snakes[2].Score + m.Snakes[3].Score
	}
	assert.Greater(t, float64(hard), 1.1*float64(normals)/3)
}

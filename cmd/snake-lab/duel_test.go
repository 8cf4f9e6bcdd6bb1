package main

import (
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/lab/duel"
)

func parseDuel(t *testing.T, args ...string) (*duelCommand, error) {
	c := new(duelCommand)
	parser, err := kong.New(c)
	require.NoError(t, err)
	_, err = parser.Parse(args)
	return c, err
}

func TestDuelNamesTheFlagThatIsWrong(t *testing.T) {
	for want, args := range map[string][]string{
		"--games is 0":          {"easy", "easy", "--games", "0"},
		"--budget is 0":         {"hard", "hard", "--budget", "5,0"},
		"one for each bot":      {"hard", "hard", "--budget", "1,2,3"},
		"--timeout is 0s":       {"easy", "easy", "--timeout", "0s"},
		"leave those flags out": {"easy", "easy", "--rules", "battlesnake", "--wrap"},
		`unknown map "moon"`:    {"easy", "easy", "--map", "moon"},
		`unknown bot "clever"`:  {"easy", "clever"},
	} {
		c, err := parseDuel(t, args...)
		if err == nil {
			err = c.Run()
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestDuelFlagsReachTheRules(t *testing.T) {
	c, err := parseDuel(t, "easy", "easy", "--mode", "trails", "--map", "Box", "--wrap", "--time-limit", "50")
	require.NoError(t, err)
	format, err := c.Game.format()
	require.NoError(t, err)
	want := game.DefaultRules(game.Trails)
	want.Wrap, want.TimeLimit = true, 50
	assert.Equal(t, want, format.(duel.Snakewire).Rules)
	assert.Equal(t, "box", format.(duel.Snakewire).Map.Name())
}

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/lab/series"
)

func parse[Command any](t *testing.T, args ...string) (*Command, error) {
	c := new(Command)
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
		c, err := parse[duelCommand](t, args...)
		if err == nil {
			err = c.Run()
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestDuelFlagsReachTheRules(t *testing.T) {
	c, err := parse[duelCommand](t, "easy", "easy", "--mode", "trails", "--map", "Box", "--wrap", "--boost", "--time-limit", "50")
	require.NoError(t, err)
	format, err := c.Series.Game.format(2)
	require.NoError(t, err)
	want := game.DefaultRules(game.Trails)
	want.Wrap, want.Boost, want.TimeLimit = true, true, 50
	assert.Equal(t, want, format.(series.Snakewire).Rules)
	assert.Equal(t, "box", format.(series.Snakewire).Map.Name())
}

func TestTournamentNamesWhatIsWrong(t *testing.T) {
	many := func(n int, flags ...string) []string { return append(slices.Repeat([]string{"easy"}, n), flags...) }
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, []byte("...\n"), 0o600))
	for want, args := range map[string][]string{
		"needs 2 bots, and you named 1": many(1),
		"needs 4 bots, and you named 3": many(3, "--players", "4"),
		"--players is 9":                many(9, "--players", "9"),
		"you named 65 bots":             many(65),
		"442616536800 games in all":     many(64, "--players", "8"),
		"--jobs is -1":                  many(2, "--jobs=-1"),
		"one for each bot":              many(3, "--budget", "1,2"),
		"the map duel holds 2 snakes":   many(4, "--players", "4", "--map", "duel"),
		"is not a bot's address":        many(1, "ftp://localhost"),
		`"localhost:8000" is not a bot`: many(1, "localhost:8000"),
		"cannot record to " + file:      many(2, "--record", file),
		file + ":":                      many(2, "--map", file),
	} {
		c, err := parse[tournamentCommand](t, args...)
		if err == nil {
			err = c.Run()
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestAMapMayBeAFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "cave.txt")
	require.NoError(t, os.WriteFile(file, []byte("\ufeff"+strings.Repeat("............\r\n", 9)), 0o600))
	m, err := findMap(file)
	require.NoError(t, err)
	assert.Equal(t, []int{12, 9}, []int{m.Width(), m.Height()})
	assert.Equal(t, "cave", m.Name())
}

package positions_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/lab/positions"
)

const (
	meal      = `{"id":"x","width":5,"height":3,"food":[[2,0],[4,2]],"snakes":[{"body":[[1,0],[0,0]],"move":"right"}]}`
	afterMeal = `{"food":[[4,2]],"snakes":[{"alive":true,"body":[[2,0],[1,0],[1,0]]}]}`
)

func snakes(list string) string { return `{"width":5,"height":3,"snakes":[` + list + `]}` }

func TestStepAll(t *testing.T) {
	for name, c := range map[string]struct{ in, want string }{
		"a meal":           {meal, afterMeal},
		"saved on Windows": {"\ufeff" + meal + "\r\n\r\n" + meal + "\r\n", afterMeal + "\n" + afterMeal},
		"a death": {
			snakes(`{"body":[[0,0],[1,0]],"move":"up"}`),
			`{"food":[],"snakes":[{"alive":false,"cause":"wall"}]}`,
		},
		"a coiled snake goes any way": {
			snakes(`{"body":[[1,1],[1,1]],"move":"down"}`),
			`{"food":[],"snakes":[{"alive":true,"body":[[1,2],[1,1]]}]}`,
		},
		"a neck across the edge": {
			`{"width":5,"height":3,"wrap":true,"snakes":[{"body":[[0,1],[4,1]],"move":"left"}]}`,
			`{"food":[],"snakes":[{"alive":true,"body":[[1,1],[0,1]]}]}`,
		},
	} {
		var out strings.Builder
		require.NoError(t, positions.StepAll(strings.NewReader(c.in), &out), name)
		assert.Equal(t, c.want+"\n", out.String(), name)
	}
}

func TestABadLineIsNamedAndTheEarlierAnswersStand(t *testing.T) {
	for want, line := range map[string]string{
		"not a position":             `{"width":`,
		"the map is 0×0":             `{}`,
		"must be [x, y]":             `{"width":5,"height":3,"food":[[1]]}`,
		"an item is off the map":     `{"width":5,"height":3,"food":[[5,0]]}`,
		`snake 0 has the move "hop"`: snakes(`{"body":[[0,0]],"move":"hop"}`),
		"snake 0 has 0 cells":        snakes(`{"move":"up"}`),
		"a cell off the map":         snakes(`{"body":[[0,-1]],"move":"up"}`),
		"not beside its second cell": snakes(`{"body":[[0,0],[2,2]],"move":"down"}`),
		"33 snakes":                  snakes(strings.Repeat(`{},`, 32) + `{}`),
		"a line may have":            strings.Repeat(" ", 5<<20),
	} {
		var out strings.Builder
		err := positions.StepAll(strings.NewReader(meal+"\n\n"+line), &out)
		assert.ErrorContains(t, err, "line 3: ")
		assert.ErrorContains(t, err, want)
		assert.Equal(t, afterMeal+"\n", out.String())
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	r, w := io.Pipe()
	require.NoError(t, r.Close())
	assert.ErrorIs(t, positions.StepAll(strings.NewReader(meal), w), io.ErrClosedPipe)
}

func FuzzStepAll(f *testing.F) {
	f.Add(meal)
	f.Add(snakes(`{"body":[[0,0],[1,0]],"move":"down"},{"body":[[0,2]],"move":"up"}`))
	f.Fuzz(func(t *testing.T, in string) {
		var out strings.Builder
		if err := positions.StepAll(strings.NewReader(in), &out); err != nil {
			require.ErrorContains(t, err, "line ")
		}
		for line := range strings.Lines(out.String()) {
			require.True(t, json.Valid([]byte(line)))
		}
	})
}

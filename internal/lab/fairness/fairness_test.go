package fairness

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/transport/sender"
)

func run(t testing.TB, test Test) Result {
	result, err := test.Run(context.Background())
	require.NoError(t, err)
	require.Equal(t, test.Rounds, result.Games())
	return result
}

func TestEveryModeIsCountedAndTheSameSeedGivesTheSameResult(t *testing.T) {
	for _, mode := range game.Modes() {
		test := Test{Link: sim.Far, Mode: mode, Rounds: 1, Seed: 3, PerSide: 2, Reaction: 200 * time.Millisecond}
		result := run(t, test)
		assert.Equal(t, result, run(t, test), mode)
		assert.Positive(t, result.Deaths[0]+result.Deaths[1], mode)
		assert.Zero(t, result.Mercies[0], "lan has no lag")
	}
}

func TestTheRemediesSpareTheFarSideMostOfItsExtraDeaths(t *testing.T) {
	test := Test{Link: sim.Far, Mode: game.Arena, Rounds: 3, Seed: 1}
	with := run(t, test)
	test.Without = sender.NoMercy | sender.NoGuess
	without := run(t, test)
	assert.Positive(t, with.Mercies[1])
	assert.Zero(t, without.Mercies[1])
	assert.Greater(t, without.Deaths[1], 2*without.Deaths[0])
	assert.Less(t, with.Deaths[1], without.Deaths[1]/2)
}

func TestATestOutOfRangeIsRefusedByName(t *testing.T) {
	for cause, test := range map[string]Test{
		"rounds is 0":         {},
		"the reaction is 2s":  {Rounds: 1, Reaction: 2 * time.Second},
		"a side has 17":       {Rounds: 1, PerSide: 17},
		"mode is unknown (9)": {Rounds: 1, Mode: 9},
	} {
		_, err := test.Run(context.Background())
		assert.ErrorContains(t, err, cause)
	}
}

func TestAnInterruptedTestReturnsTheRoundsThatWereFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	result, err := Test{Link: sim.LAN, Mode: game.Trails, Rounds: 5, OnRound: func(Result) { cancel() }}.Run(ctx)
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, result.Games())
	assert.Contains(t, result.Table("lan"), "Rounds: 1,")
}

func BenchmarkRound(b *testing.B) { run(b, Test{Link: sim.Far, Rounds: b.N, Seed: 1}) }

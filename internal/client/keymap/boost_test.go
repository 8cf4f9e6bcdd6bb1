package keymap

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestSpaceBoostsWhereThereIsBoostAndPausesElsewhere(t *testing.T) {
	for scope, want := range map[Scope]Action{Alone: Pause, Shared: Pause, Replay: Pause, Alone | WithBoost: Boost(0), Shared | WithBoost: Boost(1)} {
		e, _ := Bindings(nil).Lookup(scope, "space")
		assert.Equal(t, want, e.Action)
	}
}

func TestBoostNeverHidesAKeyThatSteers(t *testing.T) {
	bound, _, err := Bindings(nil).With(Steer(0, game.Up), "space")
	require.NoError(t, err)
	e, _ := bound.Lookup(Alone|WithBoost, "space")
	assert.Equal(t, game.Up, e.Dir)
	assert.Empty(t, bound.Keys(Boost(0)))
}

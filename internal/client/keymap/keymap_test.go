package keymap

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestNoTwoDefaultsClash(t *testing.T) {
	for _, e := range Table() {
		changed, displaced, err := Bindings(nil).With(e.Action, defaults[e.Action]...)
		require.NoError(t, err)
		assert.Empty(t, displaced, e.Action)
		assert.Empty(t, changed)
	}
}

func TestEachLayoutPairsEveryCharacterWithAKey(t *testing.T) {
	for _, layout := range layouts {
		assert.Len(t, layout[1], utf8.RuneCountInString(layout[0]), layout[0])
	}
}

func TestABoundKeyBeatsALayoutGuess(t *testing.T) {
	bound, _, err := Bindings(nil).With(Pause, "q")
	require.NoError(t, err)
	e, _ := bound.Lookup(Alone, "q")
	assert.Equal(t, Pause, e.Action)
}

func TestAKeyIsTakenOnlyWhereItWouldClash(t *testing.T) {
	bound, displaced, err := Bindings(nil).With(Steer(0, game.Up), "r", "p")
	require.NoError(t, err)
	require.Len(t, displaced, 1)
	assert.Equal(t, []Key{"space"}, bound.Keys(Pause))
	assert.Equal(t, "R", bound.Hint(Ready))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"W", " ", "PgUp", "ф", "\x1b", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if key, err := Parse(s); err == nil {
			again, err := Parse(string(key))
			require.NoError(t, err)
			assert.Equal(t, key, again)
		}
	})
}

package keys

import (
	"testing"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestNoTwoDefaultsClash(t *testing.T) {
	for _, e := range Table() {
		changed, robbed, err := Bindings(nil).With(e.Action, defaults[e.Action]...)
		require.NoError(t, err)
		assert.Empty(t, robbed, e.Action)
		assert.Empty(t, changed)
	}
}

func TestLeftOnAnyLayoutAndWithAnyModifier(t *testing.T) {
	events := []*tcell.EventKey{
		tcell.NewEventKey(tcell.KeyLeft, 0, tcell.ModShift|tcell.ModCtrl),
		tcell.NewEventKey(tcell.KeyRune, 'a', tcell.ModAlt),
		tcell.NewEventKey(tcell.KeyRune, 'a', tcell.ModCtrl),
	}
	for _, r := range "aAqQфФαשشㅁฟａＡ" {
		events = append(events, tcell.NewEventKey(tcell.KeyRune, r, 0))
	}
	for _, ev := range events {
		e, _ := Bindings(nil).Lookup(Alone, Of(ev))
		assert.Equal(t, game.Left, e.Dir, ev.Name())
	}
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
	bound, robbed, err := Bindings(nil).With(Steer(0, game.Up), "r", "p")
	require.NoError(t, err)
	require.Len(t, robbed, 1)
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

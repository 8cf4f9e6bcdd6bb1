package replay

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// If this fails, the rules or the format have changed in a way that breaks stored replays
// and older clients. Mend the change: never record these files again.
func TestVersion1OfEachModeStillPlaysTheSame(t *testing.T) {
	pinned := map[game.Mode]struct {
		ticks int
		last  game.Hash
	}{
		game.Classic: {362, 0xf8482f49},
		game.Arena:   {591, 0x1477c69e},
		game.Royale:  {900, 0x416bca84},
		game.Trails:  {315, 0xcbdc8aa2},
	}
	for _, mode := range game.Modes() {
		r, err := Open("testdata/v1-" + mode.String() + extension)
		require.NoError(t, err)
		assert.Equal(t, mode, r.Rules.Mode)
		assert.Equal(t, pinned[mode].ticks, r.Ticks, mode)
		assert.Equal(t, pinned[mode].last, r.Play(epoch).View(epoch.Add(r.Length)).Match.State.Hash(), mode)
	}
}

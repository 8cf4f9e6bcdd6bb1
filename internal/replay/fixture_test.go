package replay

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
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

func TestVersion2WithBoostStillPlaysTheSame(t *testing.T) {
	file, err := os.ReadFile("testdata/v2-boost" + extension)
	require.NoError(t, err)
	assert.EqualValues(t, version2, file[preamble-1])
	r := mustParse(t, file)
	playback, shownBoosting := r.Play(epoch), 0
	for at := time.Duration(0); at < r.Length; at += period {
		if slices.ContainsFunc(playback.View(epoch.Add(at)).Match.Snakes, func(s tick.Shown) bool { return s.Boosting }) {
			shownBoosting++
		}
	}
	assert.Greater(t, shownBoosting, 10)
	assert.EqualValues(t, 0x2df4affc, playback.View(epoch.Add(r.Length)).Match.State.Hash())
}

func TestOnlyAMatchWithBoostIsRecordedAsVersion2(t *testing.T) {
	for boost, version := range map[bool]byte{false: version1, true: version2} {
		file := newMatch(t, game.Rules{Mode: game.Arena, Rounds: 1, Boost: boost}, game.DefaultMap()).record(t, 20)
		assert.Equal(t, version, file[preamble-1])
		assert.Equal(t, boost, mustParse(t, file).Rules.Boost)
	}
}

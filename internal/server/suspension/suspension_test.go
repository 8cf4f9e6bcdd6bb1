package suspension

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
)

// written is just after the fixture was.
var written = time.Date(2026, 12, 26, 9, 48, 31, 0, time.UTC)

func fixture(t testing.TB) []byte {
	packed, err := os.ReadFile("testdata/v1.json.gz")
	require.NoError(t, err)
	return packed
}

func TestVersion1GoesOn(t *testing.T) {
	now := written.Add(59 * time.Second)
	rooms, err := parse(fixture(t), now)
	require.NoError(t, err)
	h, err := host.New(now, [32]byte{}, host.Options{OpenRooms: []host.OpenRoom{{Name: "arena", Settings: lobby.DefaultSettings(0)}}})
	require.NoError(t, err)
	require.NoError(t, h.Resume(now, rooms))
	var listed []string
	for _, r := range h.Rooms() {
		listed = append(listed, r.Name)
	}
	assert.ElementsMatch(t, []string{"arena", "den"}, listed)
	assert.Equal(t, 3, h.Census().Sessions)
	matches := slices.Collect(h.Matches())
	require.Len(t, matches, 1)
	assert.Greater(t, int(matches[0].Tick), 80)
	assert.Len(t, h.SaveRooms(now), 2, "it can be suspended again before anyone is back")
}

func TestAStaleOrDamagedFileIsRefused(t *testing.T) {
	packed := fixture(t)
	_, err := parse(packed, written.Add(90*time.Second))
	require.EqualError(t, err, "it is stale: it was written 1 minute 30 seconds ago, and players wait for 1 minute")
	_, err = parse(packed, written.Add(-time.Hour))
	require.ErrorContains(t, err, "the clock has gone back")
	for length := range len(packed) {
		_, err = parse(packed[:length], written)
		require.ErrorContains(t, err, "it is damaged")
	}
	packed[len(packed)/2] ^= 1
	_, err = parse(packed, written)
	require.ErrorContains(t, err, "it is damaged")
}

func FuzzParse(f *testing.F) {
	f.Add(fixture(f))
	f.Fuzz(func(t *testing.T, packed []byte) {
		if rooms, err := parse(packed, written); err != nil {
			assert.Empty(t, rooms)
		}
	})
}

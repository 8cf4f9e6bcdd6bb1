package host

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/netproto"
)

func willV1(t testing.TB) []byte {
	return slices.Concat([]byte(`{"version":1,"rooms":[{"room":"damaged"},`), transferV1(t), []byte(`]}`))
}

func TestAnHeirTakesTheRoomsThatItCanRead(t *testing.T) {
	r := newFixture(t, Options{})
	assert.ErrorContains(t, r.Inherit(r.now, Inheritance{Will: []byte(`{"version":2}`)}), "version 2")
	assert.ErrorContains(t, r.Inherit(r.now, Inheritance{Will: []byte(`{"version":1,"rooms":[{}]}`)}), "malformed")
	require.NoError(t, r.Inherit(r.now, Inheritance{Will: willV1(t)}))
	assert.Equal(t, 1, r.Census().Matches)
}

func TestAWillLeavesOutTheRoomsThatDoNotFit(t *testing.T) {
	will := transfer.EncodeWill(slices.Repeat([][]byte{transferV1(t)}, 1000))
	assert.LessOrEqual(t, len(will), netproto.MaxWill)
	assert.Greater(t, len(will), netproto.MaxWill/2)
}

func FuzzInherit(f *testing.F) {
	f.Add(willV1(f))
	f.Fuzz(func(t *testing.T, will []byte) {
		r := newFixture(t, Options{})
		if r.Inherit(r.now, Inheritance{Will: will}) != nil {
			assert.Zero(t, r.Census())
		}
		r.run(time.Second)
		assert.Zero(t, r.Stats().RoomFailures)
	})
}

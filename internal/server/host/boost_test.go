package host

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
)

// The fixture was written down while a snake was boosting.
func TestAVersion2TransferIsPlayedOnWithItsBoost(t *testing.T) {
	data, err := os.ReadFile("testdata/transfer-v2-boost.json")
	require.NoError(t, err)
	require.Contains(t, string(data), `{"version":2,"needs":["boost"],`)
	r := fleetFixture(t)
	require.NoError(t, r.RestoreRoom(r.now, "old", data))
	den := r.directory.rooms["den"]
	assert.True(t, slices.ContainsFunc(den.Match.State.Snakes, func(s game.Snake) bool { return s.Boosting && s.Fuel == game.BoostTicks-1 }))

	var last *client
	for _, s := range den.sessions() {
		last = r.dial("192.0.2.1", "ada")
		last.send(&netproto.Hello{Version: netproto.Version, Purpose: netproto.Restart, Token: s.token, Features: netproto.Boosting | netproto.Redirecting})
	}
	r.run(time.Second)
	assert.True(t, received[*netproto.Room](last)[0].Settings.Rules.Boost)
	assert.NotEmpty(t, received[*netproto.Frame](last))
}

package fleet_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/ledger"
)

func TestVisitsRemovalsAndSeasonsSpanTheFleet(t *testing.T) {
	t.Parallel()
	nodes := newFleet(t, nodeOptions{host: host.Options{Remember: time.Hour}}, "a", "b")
	a, b := nodes[0], nodes[1]
	b.connect(t, client.Options{Name: "eve"}).Close()
	records, silent := a.member.Recent(recent.Query{Who: "Eve"})
	assert.Empty(t, silent)
	require.Len(t, records.Visits, 1)
	assert.Equal(t, b.address(), records.Visits[0].Server)

	b.win(t, "eve", 1)
	b.win(t, "ada", 2)
	eventually(t, "the results", func() bool { return a.wins("ada") == 1 })
	require.NoError(t, a.Store().SaveRemoval(ledger.Removal{Player: ledger.IDOf("eve"), At: time.Now()}))
	_, err := a.Store().EndSeason(time.Now(), "spring")
	require.NoError(t, err)
	a.win(t, "bob", 3)
	eventually(t, "the new season", func() bool { return b.wins("bob") == 1 })
	assert.Len(t, b.Store().Top(10, ""), 1)
	past, err := b.Store().SeasonRows("spring")
	require.NoError(t, err)
	require.Len(t, past, 1)
	assert.Equal(t, "ada", past[0].Name)
}

package recent

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func at(name string, n int) Person {
	return Person{name, ledger.IDOf(name), netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)})}
}

func TestOneAddressCannotPushOutTheOthers(t *testing.T) {
	b := Book{Keep: 72 * time.Hour}
	b.AddVisit(Visit{Person: at("ada", 1), LastSeen: noon})
	require.NoError(t, b.AddReport(Report{At: noon, By: at("ada", 1)}))
	taken := 0
	for i := range 1000 {
		now := noon.Add(time.Duration(i) * 30 * time.Second)
		b.AddVisit(Visit{Person: at(fmt.Sprint("eve", i), 2), LastSeen: now})
		if b.AddReport(Report{At: now, By: at("eve", 2)}) == nil {
			taken++
		}
	}
	assert.Equal(t, 500, taken, "ten in ten minutes")
	r := b.Records(noon)
	assert.Len(t, r.Visits, 1+maxVisitsPerAddress)
	assert.Len(t, r.Select(Query{Who: "ada"}).Visits, 1)
	assert.Len(t, r.Reports, 1+maxReportsPerAddress)
	assert.Equal(t, "ada", r.Reports[0].By.Name)
}

func TestAFullBookDropsTheOldest(t *testing.T) {
	b := Book{Keep: 72 * time.Hour}
	for i := range maxVisits + 1 {
		b.AddVisit(Visit{Person: Person{Address: at("", i).Address}, LastSeen: noon.Add(time.Duration(i) * time.Second)})
	}
	visits := b.Records(noon).Select(Query{}).Visits
	assert.InDelta(t, maxVisits*9/10, len(visits), 1)
	assert.Equal(t, noon.Add(maxVisits*time.Second), visits[0].LastSeen)
}

func TestAnIDIsNeverTakenForAName(t *testing.T) {
	ada := at("ada", 1)
	assert.True(t, ada.Is(string(ada.ID[:8])))
	assert.False(t, ada.Is(string(ada.ID[:7])))
	assert.False(t, Person{Name: string(ada.ID)}.Is(string(ada.ID)))
}

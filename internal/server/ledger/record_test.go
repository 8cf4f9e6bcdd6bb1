package ledger

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRate(t *testing.T) {
	ratings := map[PlayerID]int{"strong": 1400}
	for name, c := range map[string]struct {
		entries []Entry
		gains   []int
	}{
		"a favourite gains little":    {[]Entry{{Player: "strong", Place: 1}, {Place: 2}}, []int{3, -3}},
		"an upset is worth much":      {[]Entry{{Player: "strong", Place: 2}, {Place: 1}}, []int{-29, 29}},
		"a crowd shares one K-factor": {[]Entry{{Place: 1}, {Place: 2}, {Place: 3}}, []int{16, 0, -16}},
		"equals draw":                 {[]Entry{{Place: 1}, {Place: 1}}, []int{0, 0}},
		"a latecomer is not rated":    {[]Entry{{Place: 0}, {Place: 1}}, []int{0, 0}},
		"team-mates are not rivals":   {[]Entry{{Place: 1, Team: 1}, {Place: 1, Team: 1}, {Place: 3, Team: 2}}, []int{16, 16, -16}},
		"a stand-in can only lose it": {[]Entry{{Place: 1, Absent: true}, {Place: 2, Absent: true}}, []int{0, -16}},
	} {
		r := Result{Entries: c.entries}
		r.Rate(func(id PlayerID) int { return max(StartRating, ratings[id]) })
		for i, e := range r.Entries {
			assert.Equal(t, c.gains[i], e.Gain, name)
		}
	}
}

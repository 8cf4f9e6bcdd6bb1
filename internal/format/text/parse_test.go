package text

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADurationIsReadAsPeopleTypeIt(t *testing.T) {
	const day = 24 * time.Hour
	for typed, want := range map[string]time.Duration{
		"7d": 7 * day, " 2 Weeks ": 14 * day, "1.5D": 36 * time.Hour, "1w2d3h": 9*day + 3*time.Hour, "1 day 30 min": day + 30*time.Minute,
		"100ms": 100 * time.Millisecond, "90 seconds": 90 * time.Second, "-1d": -day, "0": 0,
	} {
		got, err := ParseDuration(typed)
		require.NoError(t, err)
		assert.Equal(t, want, got, typed)
	}
	for _, typed := range []string{"", "7", "d", "1 month", "1.2.3d", "999999999d", "7 dwarves"} {
		_, err := ParseDuration(typed)
		assert.ErrorContains(t, err, "with a unit", typed)
	}
}

func FuzzParseDuration(f *testing.F) {
	f.Add("1h30m")
	f.Add("2 weeks 1d")
	f.Fuzz(func(t *testing.T, typed string) {
		got, err := ParseDuration(typed)
		if want, unknown := time.ParseDuration(typed); unknown == nil {
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	})
}

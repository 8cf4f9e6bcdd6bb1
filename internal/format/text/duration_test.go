package text

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestADurationReadsAsPeopleSayIt(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0:                             "0 seconds",
		100 * time.Millisecond:        "100ms",
		time.Second:                   "1 second",
		2500 * time.Millisecond:       "2.5 seconds",
		time.Minute - 1:               "1 minute",
		time.Minute:                   "1 minute",
		75 * time.Second:              "1 minute 15 seconds",
		time.Hour - time.Millisecond:  "1 hour",
		125*time.Minute + time.Second: "2 hours 5 minutes",
		24*time.Hour - 3*time.Second:  "1 day",
		7*24*time.Hour + 2*time.Hour:  "7 days 2 hours",
		-5 * time.Minute:              "-5 minutes",
		math.MaxInt64:                 "106751 days 23 hours",
	} {
		assert.Equal(t, want, Duration(d))
	}
}

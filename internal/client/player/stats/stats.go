// Package stats holds the figures that a client keeps about its session.
package stats

import (
	"fmt"
	"time"
)

// Counts are a session's totals.
type Counts struct {
	// Ticks counts confirmed ticks.
	Ticks     int `json:"ticks"`
	Turns     int `json:"turns"`
	LateTurns int `json:"late_turns"`
	Rollbacks int `json:"rollbacks"`
	Desyncs   int `json:"desyncs"`
	// Takeovers counts the times that a stand-in was given the player's seat.
	Takeovers  int `json:"takeovers"`
	Reconnects int `json:"reconnects"`
	Deaths     int `json:"deaths"`
	// Mercies counts the swerves that the server made for the player.
	Mercies int `json:"mercies"`
}

// longestCounted is where a histogram stops telling times apart.
const longestCounted = 30 * time.Second

// A Histogram counts times by the millisecond.
type Histogram []uint32

// Add counts one time.
func (h *Histogram) Add(d time.Duration) {
	ms := int(min(max(d, 0), longestCounted).Round(time.Millisecond).Milliseconds())
	h.grow(ms + 1)
	(*h)[ms]++
}

// Merge counts all of another's times.
func (h *Histogram) Merge(other Histogram) {
	h.grow(len(other))
	for ms, n := range other {
		(*h)[ms] += n
	}
}

func (h *Histogram) grow(length int) { *h = append(*h, make(Histogram, max(0, length-len(*h)))...) }

// Percentile returns the milliseconds within which that share of the times lie.
func (h Histogram) Percentile(percent uint64) int {
	var total, soFar uint64
	for _, n := range h {
		total += uint64(n)
	}
	for ms, n := range h {
		soFar += uint64(n)
		if soFar*100 >= total*percent {
			return ms
		}
	}
	return 0
}

// MarshalJSON gives the median and the 99th percentile.
func (h Histogram) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"p50":%d,"p99":%d}`, h.Percentile(50), h.Percentile(99)), nil
}

package player

import (
	"fmt"
	"math"
	"time"
)

// A Report sums up a session, in the shape that scripts read.
type Report struct {
	Counts
	Transport Transport `json:"transport"`
	RTT       float64   `json:"rtt_ms"`
	// Confirm runs from the client's own step for a tick to when that tick's frame and
	// all before it have come. It is 0 if they came first.
	Confirm Histogram `json:"confirm_ms"`
}

// Report returns the session's figures so far.
func (p *Player) Report() Report {
	r := Report{Counts: p.counts, Transport: p.transport(), RTT: math.Round(p.rtt().Seconds()*1e4) / 10}
	r.Confirm.Merge(p.confirms)
	return r
}

func (r Report) String() string {
	return fmt.Sprintf("%d ticks, %d turns (%d late), %d rollbacks, %d desyncs, %d stand-ins, %d reconnects; "+
		"%s, round trip %.1f ms, confirm p50 %d ms, p99 %d ms",
		r.Ticks, r.Turns, r.LateTurns, r.Rollbacks, r.Desyncs, r.Takeovers, r.Reconnects,
		r.Transport, r.RTT, r.Confirm.Percentile(50), r.Confirm.Percentile(99))
}

// longestCounted is where a histogram stops telling times apart.
const longestCounted = 30 * time.Second

// A Histogram counts times by the millisecond.
type Histogram []uint32

// Add counts one time.
func (h *Histogram) Add(d time.Duration) {
	ms := int(min(max(d, 0), longestCounted).Round(time.Millisecond).Milliseconds())
	h.reach(ms + 1)
	(*h)[ms]++
}

// Merge counts all of another's times.
func (h *Histogram) Merge(other Histogram) {
	h.reach(len(other))
	for ms, n := range other {
		(*h)[ms] += n
	}
}

func (h *Histogram) reach(length int) { *h = append(*h, make(Histogram, max(0, length-len(*h)))...) }

// Percentile returns the milliseconds within which that share of the times lie.
func (h Histogram) Percentile(percent uint64) int {
	var total, sofar uint64
	for _, n := range h {
		total += uint64(n)
	}
	for ms, n := range h {
		if sofar += uint64(n); sofar*100 >= total*percent {
			return ms
		}
	}
	return 0
}

// MarshalJSON gives the median and the 99th percentile.
func (h Histogram) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"p50":%d,"p99":%d}`, h.Percentile(50), h.Percentile(99)), nil
}

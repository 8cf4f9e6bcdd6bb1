package player

import (
	"fmt"
	"math"
	"slices"

	"github.com/snakewire/snakewire/internal/client/player/stats"
)

// A Report sums up a session, in the shape that scripts read.
type Report struct {
	Counts
	// Matches counts one that resumed or moved to another server once.
	Matches int `json:"matches"`
	// LongestPause is the longest gap between two frames of a match, in milliseconds.
	LongestPause int64     `json:"longest_pause_ms"`
	Transport    Transport `json:"transport"`
	RTT          float64   `json:"rtt_ms"`
	// Confirm runs from the client's own step for a tick to when that tick's frame and
	// all before it have come. It is 0 if they came first.
	Confirm stats.Histogram `json:"confirm_ms"`
}

// Report returns the session's figures so far.
func (p *Player) Report() Report {
	rtt := math.Round(p.conns.RTT().Seconds()*1e4) / 10
	return Report{
		Counts: p.match.Counts, Matches: p.match.Matches, LongestPause: p.match.LongestPause.Milliseconds(),
		Transport: p.transport(), RTT: rtt, Confirm: slices.Clone(p.match.Confirm),
	}
}

func (r Report) String() string {
	return fmt.Sprintf("%d ticks, %d turns (%d late), %d rollbacks, %d desyncs, %d stand-ins, %d reconnects, %d deaths, %d mercies; "+
		"%s, round trip %.1f ms, confirm p50 %d ms, p99 %d ms",
		r.Ticks, r.Turns, r.LateTurns, r.Rollbacks, r.Desyncs, r.Takeovers, r.Reconnects, r.Deaths, r.Mercies,
		r.Transport, r.RTT, r.Confirm.Percentile(50), r.Confirm.Percentile(99))
}

package load

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
)

// A Report is a client's report for all the players together, over the measured time.
// Counts are sums, the round trip is the mean, and the transport is the commonest.
type Report struct {
	// Players were in when the measured time began.
	Players int `json:"players"`
	// Failed could not join, and Dropped had lost their places when they came to leave.
	Failed  int     `json:"failed"`
	Dropped int     `json:"dropped"`
	Seconds float64 `json:"seconds"`
	// Alive is the share of the ticks in which a player's snake moved under its own steering.
	Alive float64 `json:"alive"`
	// Sessions is above Players under churn.
	Sessions int `json:"sessions"`
	// WithoutUDP counts the sessions whose moves went by TCP at the end.
	WithoutUDP int `json:"without_udp"`
	// CutOff counts the sessions that churn ended without a goodbye.
	CutOff int `json:"cut_off"`
	player.Report
}

func (r Report) String() string {
	return fmt.Sprintf("%d players for %.1f s, alive %.0f%% of the time; %d failed to join, %d dropped\n"+
		"%d sessions, %d without UDP, %d cut off on purpose\n%v",
		r.Players, r.Seconds, 100*r.Alive, r.Failed, r.Dropped, r.Sessions, r.WithoutUDP, r.CutOff, r.Report)
}

// A sample is one player's figures.
type sample struct {
	player.Report
	alive int
	cut   bool
}

func (s sample) since(before sample) sample {
	addCounts(&s.Counts, before.Counts, -1)
	s.alive, s.Confirm = s.alive-before.alive, slices.Clone(s.Confirm)
	for ms, n := range before.Confirm {
		s.Confirm[ms] -= n
	}
	return s
}

func addCounts(sum *player.Counts, c player.Counts, sign int) {
	sum.Ticks += sign * c.Ticks
	sum.Turns += sign * c.Turns
	sum.LateTurns += sign * c.LateTurns
	sum.Rollbacks += sign * c.Rollbacks
	sum.Desyncs += sign * c.Desyncs
	sum.Takeovers += sign * c.Takeovers
	sum.Reconnects += sign * c.Reconnects
	sum.Deaths += sign * c.Deaths
	sum.Mercies += sign * c.Mercies
}

// totals adds up samples from any goroutine.
type totals struct {
	mu            sync.Mutex
	sum           Report
	alive, dual   int
	failure, drop error // the first of each
}

func (t *totals) measured(players int, d time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sum.Players, t.sum.Seconds = players, d.Round(time.Millisecond).Seconds()
}

func (t *totals) fail(why error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sum.Failed++
	t.failure = cmp.Or(t.failure, why)
}

func (t *totals) add(s sample, lost error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	addCounts(&t.sum.Counts, s.Counts, 1)
	t.sum.Confirm.Merge(s.Confirm)
	t.sum.RTT += s.RTT
	t.sum.Matches += s.Matches
	t.sum.LongestPause = max(t.sum.LongestPause, s.LongestPause)
	t.sum.Sessions++
	t.alive += s.alive
	if s.Transport != player.UDP {
		t.sum.WithoutUDP++
	}
	if s.Transport == player.DualTCP {
		t.dual++
	}
	if s.cut {
		t.sum.CutOff++
	}
	if lost != nil {
		t.sum.Dropped++
		t.drop = cmp.Or(t.drop, lost)
	}
}

func (t *totals) report() (Report, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.sum
	r.RTT = math.Round(10*r.RTT/float64(max(1, r.Sessions))) / 10
	r.Alive = math.Round(1000*float64(t.alive)/float64(max(1, r.Ticks))) / 1000
	switch udp, tcp := r.Sessions-r.WithoutUDP, r.WithoutUDP-t.dual; max(udp, tcp, t.dual) {
	case udp:
		r.Transport = player.UDP
	case tcp:
		r.Transport = player.TCP
	default:
		r.Transport = player.DualTCP
	}
	switch {
	case r.Failed > 0:
		return r, fmt.Errorf("%d of the players could not join; the first: %w", r.Failed, t.failure)
	case r.Dropped > 0:
		return r, fmt.Errorf("%d of the players were dropped; the first: %w", r.Dropped, t.drop)
	}
	return r, nil
}

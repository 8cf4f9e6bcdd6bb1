package client

import "time"

// minSleep is more than the system's clock is corrected by in ordinary running.
const minSleep = 500 * time.Millisecond

// slept reports whether the machine slept between two readings of the clock, with its monotonic
// clock standing still. The wall clock, which is all that Round leaves, goes on in sleep.
func slept(before, now time.Time) bool {
	return !before.IsZero() && now.Round(0).Sub(before.Round(0))-now.Sub(before) > minSleep
}

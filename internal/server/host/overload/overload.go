// Package overload detects that a server has more to do than it has time for.
package overload

import "time"

const (
	// latenessLimit is the mean lateness of timers above which the server is busy.
	latenessLimit = 5 * time.Millisecond
	// latenessSamples is enough that a few late timers on a quiet server do not count.
	latenessSamples = 128
	// behindFor is longer than the wait for the driver's next batch of datagrams.
	behindFor = 50 * time.Millisecond
	// busyFor is two of the longest ticks, so that every room sends a frame that says so.
	busyFor = time.Second
)

// A Detector watches for late timers and unread datagrams.
type Detector struct {
	lateness               time.Duration // a moving mean
	busyUntil, behindUntil time.Time
}

// TimerFired records how late a timer was.
func (d *Detector) TimerFired(now time.Time, late time.Duration) {
	d.lateness += (min(late, 4*latenessLimit) - d.lateness) / latenessSamples
	if d.lateness > latenessLimit {
		d.busyUntil = now.Add(busyFor)
	}
}

// FellBehind records that datagrams are piling up unread.
func (d *Detector) FellBehind(now time.Time) {
	d.behindUntil, d.busyUntil = now.Add(behindFor), now.Add(busyFor)
}

// Behind reports whether moves that have arrived may still be unread.
func (d *Detector) Behind(now time.Time) bool { return now.Before(d.behindUntil) }

// Busy reports whether the server is overloaded.
func (d *Detector) Busy(now time.Time) bool { return now.Before(d.busyUntil) }

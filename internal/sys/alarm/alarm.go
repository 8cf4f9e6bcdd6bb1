// Package alarm wakes a driver when its pure core next has something to do.
package alarm

import "time"

// A Timer is a [time.Timer], or one that an event loop runs.
type Timer interface {
	Reset(time.Duration) bool
	Stop() bool
}

// An Alarm keeps a timer set for a core's next wake, and leaves it alone while that stays
// the same. Its owner's lock guards it.
type Alarm struct {
	Timer Timer
	at    time.Time
}

// Set takes the zero time for never.
func (a *Alarm) Set(now, wake time.Time) {
	if wake.Equal(a.at) {
		return
	}
	a.at = wake
	if wake.IsZero() {
		a.Timer.Stop()
	} else {
		a.Timer.Reset(wake.Sub(now))
	}
}

// Rang says that the timer has fired, so that the next Set starts it whatever the time.
func (a *Alarm) Rang() { a.at = time.Time{} }

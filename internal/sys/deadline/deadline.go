// Package deadline combines the times at which something must next be done. The zero time
// means never.
package deadline

import "time"

// Earliest returns the first of the times, or the zero time if all are zero.
func Earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}

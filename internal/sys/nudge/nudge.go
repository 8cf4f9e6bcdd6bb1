// Package nudge tells a goroutine that there is work for it, without waiting for it.
package nudge

// A Chan holds one nudge. Those that come before it is taken count as the same one.
type Chan chan struct{}

// New returns a Chan with no nudge in it.
func New() Chan { return make(Chan, 1) }

// Send never blocks. On a nil Chan it does nothing.
func (c Chan) Send() {
	select {
	case c <- struct{}{}:
	default:
	}
}

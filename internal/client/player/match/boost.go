package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

// A terminal reports no key release. A key that is held sends a press, nothing for the keyboard's
// repeat delay, and then quick repeats, until it is let go or any other key is pressed.
const (
	// minBurst is how long a tap boosts. It lasts until the first repeat on most keyboards.
	minBurst = 520 * time.Millisecond
	// maxBurst covers the longest delay that is anyone's default, X11's 660 ms.
	maxBurst = 700 * time.Millisecond
	// repeatGap is longer than the time between two repeats, and shorter than a finger's two taps.
	repeatGap = 110 * time.Millisecond
	// delayMargin allows for a first repeat that comes a little later than the last time.
	delayMargin = 20 * time.Millisecond
)

// A BoostKey works out from one player's presses until when they mean to boost.
type BoostKey struct {
	last time.Time
	// gap is the time between the last two presses, and delay the last gap that repeats followed.
	gap, delay time.Duration
	repeating  bool
}

// Press returns when the boost is to end, unless another press comes.
func (k *BoostKey) Press(now time.Time) (until time.Time) {
	gap := now.Sub(k.last)
	// Two quick presses out of the blue are a double tap.
	k.repeating = gap <= repeatGap && k.gap <= maxBurst
	if k.repeating && k.gap > repeatGap {
		k.delay = k.gap
	}
	k.last, k.gap = now, gap
	if k.repeating {
		return now.Add(repeatGap)
	}
	return now.Add(k.burst())
}

// Interrupt takes another key's press, which ends the repeats. If this key was still down, there
// will be no word of its release, so it counts as one more tap.
func (k *BoostKey) Interrupt(now time.Time) (until time.Time, wasHeld bool) {
	wasHeld, k.repeating = k.repeating && now.Sub(k.last) <= min(2*k.gap+delayMargin, repeatGap), false
	return now.Add(k.burst()), wasHeld
}

func (k *BoostKey) burst() time.Duration { return min(max(k.delay+delayMargin, minBurst), maxBurst) }

// Boost takes a press, or a repeat, of the nth player's boost key.
func (f *Follower) Boost(now time.Time, n int) {
	if f.Seat(n) == game.NoSeat || !f.Playing() {
		return
	}
	f.interruptBoostKeys(now, n)
	f.boostUntil(n, f.boostKeys[n].Press(now))
}

// interruptBoostKeys tells all the boost keys of another key, except for the one that it is.
func (f *Follower) interruptBoostKeys(now time.Time, except int) {
	for n := range f.boostKeys {
		if n == except {
			continue
		}
		if until, wasHeld := f.boostKeys[n].Interrupt(now); wasHeld {
			f.boostUntil(n, until)
		}
	}
}

// boostUntil boosts in the ticks that are committed before a time, and at least in the next.
func (f *Follower) boostUntil(n int, until time.Time) {
	clock := f.current.clock
	f.current.predictor.Boost(f.Seat(n), 1+game.Tick(max(0, until.Sub(clock.Wake()))/clock.Period()))
}

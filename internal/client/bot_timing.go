package client

import (
	"math/bits"
	"slices"
	"time"
)

const (
	// keptThoughts is how many moves a bot's time to think is judged by.
	keptThoughts = 8
	// maxLate is how many of the last 32 ticks may be late on a link that still counts as quick enough.
	maxLate = 6
)

// A botTiming learns how long a bot thinks, and whether frames come early enough for that.
type botTiming struct {
	thoughts []time.Duration
	late     uint32 // a bit for each tick
}

func (t *botTiming) addThought(took time.Duration) {
	t.thoughts = append(t.thoughts[max(0, len(t.thoughts)+1-keptThoughts):], took)
}

// addTick is told whether a tick's frame came too late to think about, or its move too late to play.
func (t *botTiming) addTick(late bool) {
	t.late <<= 1
	if late {
		t.late |= 1
	}
}

// usual returns the median of the bot's recent times to think.
func (t *botTiming) usual() time.Duration { return t.nthLongest(len(t.thoughts)/2 + 1) }

// long returns the longest of them but one, which may have been a hiccup.
func (t *botTiming) long() time.Duration { return t.nthLongest(2) }

func (t *botTiming) nthLongest(n int) time.Duration {
	if len(t.thoughts) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t.thoughts))[max(0, len(t.thoughts)-n)]
}

func (t *botTiming) fits() bool { return bits.OnesCount32(t.late) <= maxLate }

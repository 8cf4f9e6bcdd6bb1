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
	maxLate = 3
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

// thinking returns the longest recent time but one, so that one hiccup changes nothing.
func (t *botTiming) thinking() time.Duration {
	if len(t.thoughts) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t.thoughts))[max(0, len(t.thoughts)-2)]
}

// reserve returns how long before its tick ends the bot must be asked. A tenth of it is for late timers.
func (t *botTiming) reserve(period time.Duration) time.Duration { return t.thinking() + period/10 }

func (t *botTiming) fits() bool { return bits.OnesCount32(t.late) <= maxLate }

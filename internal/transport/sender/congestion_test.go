package sender

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestBackOffNeedsAStandingQueueAndDoublesWhenItReturns(t *testing.T) {
	const empty, full = 60 * time.Millisecond, 360 * time.Millisecond
	s := Sender{udpWorks: true}
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	// run samples a round trip on a lossy link for a while.
	run := func(rtt, length time.Duration) {
		for end := now.Add(length); now.Before(end); {
			now = now.Add(50 * time.Millisecond)
			s.MarkLossy(now)
			s.noteRTT(now, rtt)
		}
	}
	run(empty, time.Second)
	run(full, 300*time.Millisecond)
	assert.False(t, s.Congested(now), "a scan is no queue")
	run(empty, time.Second)
	for _, seconds := range []time.Duration{4, 8, 16, 32, 32} {
		run(full, time.Second)
		run(empty, (seconds-1)*time.Second)
		assert.False(t, s.Lossy(now), "%d s", seconds)
		run(empty, time.Second)
		assert.True(t, s.Lossy(now), "%d s", seconds)
	}
	run(empty, time.Minute)
	run(full, time.Second)
	run(empty, 4*time.Second)
	assert.True(t, s.Lossy(now), "after a calm, it starts again from 4 s")
}

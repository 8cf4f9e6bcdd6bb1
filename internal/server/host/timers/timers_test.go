package timers

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

var start = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func TestTimersFireInTheOrderThatTheyWereLastSetTo(t *testing.T) {
	h := Heap{Origin: start}
	var fired []int
	var lateness []time.Duration
	timers := make([]Timer, 4)
	for i := range timers {
		timers[i].Fire = func(time.Time) { fired = append(fired, i) }
		h.Set(&timers[i], start.Add(time.Duration(i+1)*time.Second))
	}
	h.Set(&timers[2], start)
	h.Stop(&timers[1])
	h.Run(start.Add(3*time.Second), func(_ time.Time, late time.Duration) { lateness = append(lateness, late) })
	assert.Equal(t, []int{2, 0}, fired)
	assert.Equal(t, []time.Duration{3 * time.Second, 2 * time.Second}, lateness)
	assert.Equal(t, start.Add(4*time.Second), h.Next())
	h.Set(&timers[3], time.Time{})
	assert.Zero(t, h.Next())
}

func TestATimerThatSetsItselfToNowFiresOncePerRun(t *testing.T) {
	h, fired := Heap{Origin: start}, 0
	var timer Timer
	timer.Fire = func(now time.Time) {
		fired++
		h.Set(&timer, now)
	}
	h.Set(&timer, start)
	h.Run(start, func(time.Time, time.Duration) {})
	assert.Equal(t, 1, fired)
	assert.Equal(t, start.Add(time.Millisecond), h.Next())
}

package loop

import (
	"time"

	"github.com/snakewire/snakewire/internal/sys/alarm"
)

type timer struct {
	loop *Loop
	fire func()
	due  pollNumber // 0 when it is not set
}

// AfterFunc is [time.AfterFunc], but the loop itself calls f.
func (l *Loop) AfterFunc(d time.Duration, f func()) alarm.Timer {
	t := &timer{loop: l, fire: f}
	t.Reset(d)
	return t
}

// Reset leaves the timer in its old poll's list, where it is skipped.
func (t *timer) Reset(d time.Duration) (wasSet bool) {
	l := t.loop
	due := pollNumber((time.Since(l.began)+max(d, 0))/pollEvery) + 1
	l.mu.Lock()
	defer l.mu.Unlock()
	wasSet, t.due = t.due != 0, max(due, l.polled+1)
	l.timers[t.due] = append(l.timers[t.due], t)
	return wasSet
}

func (t *timer) Stop() (wasSet bool) {
	t.loop.mu.Lock()
	defer t.loop.mu.Unlock()
	wasSet, t.due = t.due != 0, 0
	return wasSet
}

func (l *Loop) fireTimers() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for now := pollNumber(time.Since(l.began) / pollEvery); l.polled < now; {
		l.polled++
		for _, t := range l.timers[l.polled] {
			if t.due == l.polled {
				t.due = 0
				l.mu.Unlock()
				t.fire()
				l.mu.Lock()
			}
		}
		delete(l.timers, l.polled)
	}
}

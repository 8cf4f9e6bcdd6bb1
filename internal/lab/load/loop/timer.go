package loop

import (
	"time"

	"github.com/snakewire/snakewire/internal/sys/alarm"
)

type timer struct {
	loop *Loop
	fire func()
	due  turnNumber // 0 when it is not set
}

// AfterFunc is [time.AfterFunc], but the loop itself calls f.
func (l *Loop) AfterFunc(d time.Duration, f func()) alarm.Timer {
	if l == nil {
		return time.AfterFunc(d, f)
	}
	t := &timer{loop: l, fire: f}
	t.Reset(d)
	return t
}

// Reset leaves the timer in its old turn's list, where it is skipped.
func (t *timer) Reset(d time.Duration) (wasSet bool) {
	l := t.loop
	due := turnNumber((time.Since(l.began)+max(d, 0))/turn) + 1
	l.mu.Lock()
	defer l.mu.Unlock()
	wasSet, t.due = t.due != 0, max(due, l.turned+1)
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
	for now := turnNumber(time.Since(l.began) / turn); l.turned < now; {
		l.turned++
		for _, t := range l.timers[l.turned] {
			if t.due == l.turned {
				t.due = 0
				l.mu.Unlock()
				t.fire()
				l.mu.Lock()
			}
		}
		delete(l.timers, l.turned)
	}
}

package host

import (
	"container/heap"
	"time"
)

// An alarm is one thing's next timed work.
type alarm struct {
	ring  func(now time.Time)
	place int // in the agenda, from 1; 0 when not set
}

// An agenda is a heap of alarms, so that the driver needs a single timer.
type agenda struct {
	origin time.Time
	alarms alarmHeap
	strain strain
}

// set moves an alarm to a time. The zero time cancels it.
func (g *agenda) set(a *alarm, when time.Time) {
	if when.IsZero() {
		if a.place != 0 {
			heap.Remove(&g.alarms, a.place-1)
		}
		return
	}
	if a.place == 0 {
		g.alarms.Push(a)
	}
	g.alarms[a.place-1].at = when.Sub(g.origin)
	heap.Fix(&g.alarms, a.place-1)
}

func (g *agenda) cancel(a *alarm) { g.set(a, time.Time{}) }

func (g *agenda) next() time.Time {
	if len(g.alarms) == 0 {
		return time.Time{}
	}
	return g.origin.Add(g.alarms[0].at)
}

func (g *agenda) run(now time.Time) {
	for at := now.Sub(g.origin); len(g.alarms) > 0 && g.alarms[0].at <= at; {
		g.strain.rang(now, at-g.alarms[0].at)
		a := heap.Pop(&g.alarms).(*alarm)
		// One that asks to ring again at once must not be able to hold the whole server.
		if a.ring(now); a.place != 0 && g.alarms[a.place-1].at <= at {
			g.set(a, now.Add(time.Millisecond))
		}
	}
}

// An alarmHeap holds the times itself, so that comparing them reads no session or room.
type alarmHeap []entry

type entry struct {
	at time.Duration
	*alarm
}

func (h alarmHeap) Len() int           { return len(h) }
func (h alarmHeap) Less(i, j int) bool { return h[i].at < h[j].at }

func (h alarmHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i+1, j+1
}

func (h *alarmHeap) Push(x any) {
	a := x.(*alarm)
	*h = append(*h, entry{alarm: a})
	a.place = len(*h)
}

func (h *alarmHeap) Pop() any {
	last := len(*h) - 1
	a := (*h)[last].alarm
	(*h)[last], *h, a.place = entry{}, (*h)[:last], 0
	return a
}

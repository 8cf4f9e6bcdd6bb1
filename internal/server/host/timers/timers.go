// Package timers keeps many timers in one heap, so that a driver needs a single real timer.
package timers

import (
	"container/heap"
	"time"
)

// A Timer calls Fire at the time that it was last set to.
type Timer struct {
	Fire  func(now time.Time)
	index int // in the heap, from 1; 0 when not set
}

// A Heap holds the timers that are set.
type Heap struct {
	// Origin is any time near those that will be set. It must not change.
	Origin  time.Time
	entries entries
}

// Set moves a timer to a time. The zero time stops it.
func (h *Heap) Set(t *Timer, when time.Time) {
	if when.IsZero() {
		h.Stop(t)
		return
	}
	if t.index == 0 {
		h.entries.Push(t)
	}
	h.entries[t.index-1].at = when.Sub(h.Origin)
	heap.Fix(&h.entries, t.index-1)
}

// Stop cancels a timer, if it is set.
func (h *Heap) Stop(t *Timer) {
	if t.index != 0 {
		heap.Remove(&h.entries, t.index-1)
	}
}

// Next returns when the first timer is due, or the zero time.
func (h *Heap) Next() time.Time {
	if len(h.entries) == 0 {
		return time.Time{}
	}
	return h.Origin.Add(h.entries[0].at)
}

// Run fires the timers that are due, and tells observe how late each one is.
func (h *Heap) Run(now time.Time, observe func(now time.Time, late time.Duration)) {
	for at := now.Sub(h.Origin); len(h.entries) > 0 && h.entries[0].at <= at; {
		observe(now, at-h.entries[0].at)
		t := heap.Pop(&h.entries).(*Timer)
		t.Fire(now)
		// A timer that sets itself to now would otherwise keep this loop from ending.
		if t.index != 0 && h.entries[t.index-1].at <= at {
			h.Set(t, now.Add(time.Millisecond))
		}
	}
}

// entries hold the times themselves, so that a comparison follows no pointer.
type entries []entry

type entry struct {
	at time.Duration
	*Timer
}

func (e entries) Len() int           { return len(e) }
func (e entries) Less(i, j int) bool { return e[i].at < e[j].at }

func (e entries) Swap(i, j int) {
	e[i], e[j] = e[j], e[i]
	e[i].index, e[j].index = i+1, j+1
}

func (e *entries) Push(x any) {
	t := x.(*Timer)
	*e = append(*e, entry{Timer: t})
	t.index = len(*e)
}

func (e *entries) Pop() any {
	last := len(*e) - 1
	t := (*e)[last].Timer
	(*e)[last], *e, t.index = entry{}, (*e)[:last], 0
	return t
}

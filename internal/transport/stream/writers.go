package stream

import (
	"slices"
	"sync"
)

// writers lets a few goroutines write to many streams in a row. Any write may turn out to
// wait, so while streams are queued there is always one goroutine that is yet to start.
// It runs as soon as a core is free, and no stream waits behind another's peer.
type writers struct {
	mu     sync.Mutex
	queued []*Stream
	next   int
	spare  bool
}

func (w *writers) add(s *Stream) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queued = append(w.queued, s)
	w.keepSpare()
}

func (w *writers) keepSpare() {
	if !w.spare {
		w.spare = true
		go w.work()
	}
}

func (w *writers) work() {
	for s := w.take(true); s != nil; s = w.take(false) {
		s.guardedWrite()
	}
}

func (w *writers) take(wasSpare bool) *Stream {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.spare = w.spare && !wasSpare
	if len(w.queued) == 0 {
		return nil
	}
	s := w.queued[w.next]
	w.next++
	if 2*w.next >= len(w.queued) {
		w.queued, w.next = slices.Delete(w.queued, 0, w.next), 0
	}
	if len(w.queued) > 0 {
		w.keepSpare()
	}
	return s
}

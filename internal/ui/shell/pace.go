package shell

import "time"

const (
	// maxBacklog is how much longer writes may take than the pauses between them, before the
	// terminal counts as behind. A busy machine's hiccups stay below it.
	maxBacklog = 200 * time.Millisecond
	// behindTime is how long it then counts so, which keeps the look from flickering.
	behindTime = 10 * time.Second
	// maxRest bounds the pause after a write.
	maxRest = 250 * time.Millisecond
)

// A pacer notices a terminal that takes pictures more slowly than they are drawn. The only sign
// is that writes block, and by then the buffers on the way are full of old pictures.
type pacer struct {
	// started and ended are the last write's. Started is zero for one that says nothing of the terminal.
	started, ended time.Time
	backlog        time.Duration
	behindUntil    time.Time
}

func (p *pacer) behind(now time.Time) bool { return now.Before(p.behindUntil) }

// wrote ends a write, and returns how long to pause so that the buffers drain.
func (p *pacer) wrote(now time.Time) (rest time.Duration) {
	if p.started.IsZero() {
		return 0
	}
	took := now.Sub(p.started)
	p.backlog = min(max(p.backlog-p.started.Sub(p.ended), 0)+took, maxBacklog)
	p.ended = now
	if p.backlog == maxBacklog {
		p.behindUntil = now.Add(behindTime)
	}
	if !p.behind(now) {
		return 0
	}
	return min(took, maxRest)
}

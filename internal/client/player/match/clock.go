package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
)

// stallAfter is how overdue frames may be before the picture stops.
const stallAfter = 500 * time.Millisecond

// Advance steps the client's clock and commits its moves when that is due, and then confirms
// the frames up to its tick.
func (f *Follower) Advance(now time.Time) {
	m := f.current
	if m == nil {
		return
	}
	m.predictor.LookBack, m.predictor.Mercy, m.predictor.NoGuess = tick.LookBack(f.lag(), m.clock.Period()), f.room.Mercy, f.NoGuess
	if f.Playing() {
		stepped := m.clock.Advance(now)
		if stepped {
			m.predictor.Unnoticed = m.framesSince(now.Add(-m.clock.Period() / 2))
			f.Counts.Turns += m.predictor.Commit(m.clock.Tick())
			f.sendMoves(now)
		}
	}
	// A frame that came first waits for the step, so that the snakes move evenly.
	f.confirm(now, max(m.clock.Tick()+1, m.seen)-1)

	stalled := f.Playing() && f.overdue(now, m.predictor.Confirmed().Tick+1) > stallAfter
	if stalled != m.stalled {
		m.stalled = stalled
		f.Revision++
	}
	if !stalled && m.shown != m.clock.Tick() {
		m.shown, m.steppedAt = m.clock.Tick(), now
		f.Revision++
	}
}

// overdue returns how long ago a tick's frame should have come. It is negative before that.
func (f *Follower) overdue(now time.Time, t game.Tick) time.Duration {
	clock := f.current.clock
	committed, known := clock.CommittedAt(t)
	if !known {
		return (time.Duration(clock.Tick()) - time.Duration(t)) * clock.Period()
	}
	return now.Sub(committed) - f.lag()
}

// lag is the usual time from the commit of a tick until its frame comes.
func (f *Follower) lag() time.Duration {
	return f.sender.EstimatedRTT() + f.current.clock.Margin() + f.Hold
}

// Wake returns when the clock next steps, or the zero time.
func (f *Follower) Wake() time.Time {
	if !f.Playing() {
		return time.Time{}
	}
	return f.current.clock.Wake()
}

// Tick returns the client's own tick, or 0 outside a match.
func (f *Follower) Tick() game.Tick {
	if f.current == nil {
		return 0
	}
	return f.current.clock.Tick()
}

// TickConfirmed reports whether the frame of the client's own tick has been played, and its hash matched.
func (f *Follower) TickConfirmed() bool {
	m := f.current
	return m != nil && !m.repairing && m.predictor.Confirmed().Tick >= m.clock.Tick()
}

// Period returns the length of the client's own tick, or 0 outside a match.
func (f *Follower) Period() time.Duration {
	if f.current == nil {
		return 0
	}
	return f.current.clock.Period()
}

// Lead returns how long before a tick is due the client commits its move, or 0 outside a match.
func (f *Follower) Lead() time.Duration {
	if f.current == nil {
		return 0
	}
	return f.sender.EstimatedRTT()/2 + f.current.clock.Margin()
}

// framesSince counts the latest frames that were confirmed after a time.
func (m *match) framesSince(since time.Time) (n game.Tick) {
	for _, at := range m.confirmTimes {
		if at.After(since) {
			n++
		}
	}
	return n
}

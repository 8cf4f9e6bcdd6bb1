package tick

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// maxStretch is how much a tick may differ from the period, in percent. More is felt.
	maxStretch = 10
	// farEarly is the lead past which the clock waits, since stretching would take too long.
	farEarly = time.Second
	// commitHistory is how many commit times are kept: five seconds of the shortest ticks.
	commitHistory = 256
)

// A Clock runs a client ahead of the server, so that each move arrives just before its
// tick is due. It commits tick N at the schedule's time for N plus an offset, which the
// server's feedback steers.
type Clock struct {
	// ExtraLead is added to the margin. The clock stretches its ticks to follow it, and never jumps.
	ExtraLead time.Duration

	origin    time.Time // 0 on the match's timeline, as first heard
	schedule  schedule
	offset    time.Duration
	estimate  offsetEstimator
	committed game.Tick
	steered   game.Tick // the newest tick with feedback
	commits   [commitHistory]commit
}

type commit struct {
	tick game.Tick
	at   time.Duration
}

// NewClock starts a clock from timing that has just arrived over a link with the given
// round trip.
func NewClock(now time.Time, t Timing, rtt time.Duration) *Clock {
	t.Next = max(t.Next, 1)
	c := &Clock{origin: now.Add(-t.Now), schedule: t.schedule(), committed: t.Next - 1, estimate: newOffsetEstimator(rtt)}
	c.offset = c.estimate.target()
	return c
}

// Resync takes the schedule from later timing of the same match, and keeps what the
// clock has learned of the link.
func (c *Clock) Resync(t Timing) { c.schedule = t.schedule() }

// Change follows an announced change of pace.
func (c *Clock) Change(change PaceChange) { c.schedule = c.schedule.with(change) }

// Tick returns the last tick committed.
func (c *Clock) Tick() game.Tick { return c.committed }

// Period returns the length of the tick that the client is in.
func (c *Clock) Period() time.Duration { return c.schedule.period(c.committed + 1) }

// Margin returns how long before its due time a move is meant to arrive.
func (c *Clock) Margin() time.Duration { return c.estimate.margin() + c.ExtraLead }

// Wake returns when the next tick is to be committed.
func (c *Clock) Wake() time.Time { return c.origin.Add(c.planned()) }

func (c *Clock) planned() time.Duration { return c.schedule.due(c.committed+1) + c.offset }

// Advance commits every tick whose time has come, and reports whether there was one.
func (c *Clock) Advance(now time.Time) bool {
	at, before := now.Sub(c.origin), c.committed
	if behind := game.Tick(max(0, at-c.planned()) / c.Period()); behind > commitHistory {
		c.committed += behind - commitHistory
	}
	for planned := c.planned(); planned <= at; planned = c.planned() {
		period := c.Period()
		// Waking a little late is jitter like the link's, which the margin should cover.
		// A freeze is not, so it is kept out of the feedback.
		if at-planned > period/4 {
			planned = at
		}
		c.committed++
		c.commits[c.committed%commitHistory] = commit{c.committed, planned}
		most := period * maxStretch / 100
		c.offset += min(max(c.estimate.target()-c.ExtraLead-c.offset, -most), most)
	}
	return c.committed != before
}

// CommittedAt returns when a recent tick was committed.
func (c *Clock) CommittedAt(t game.Tick) (at time.Time, known bool) {
	commit := c.commits[t%commitHistory]
	return c.origin.Add(commit.at), commit.tick == t && t != 0
}

// Steer takes the server's feedback. That is a round trip old, and the clock has moved
// since, so it is turned into an absolute offset: the one at which that move would have
// arrived just as it was due. Adding up corrections would overshoot.
func (c *Clock) Steer(f Feedback) {
	commit := c.commits[f.Tick%commitHistory]
	if f.Tick <= c.steered || commit.tick != f.Tick {
		return
	}
	c.steered = f.Tick
	period := c.Period()
	c.estimate.sample(commit.at+f.Early-c.schedule.due(f.Tick), period)
	if late := c.offset - c.estimate.target(); late > period/2 || late < -farEarly {
		c.offset = c.estimate.target()
	}
}

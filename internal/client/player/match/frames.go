package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// keptFrames bounds those that wait for a gap to fill or for a snapshot.
	keptFrames = 512
	// missedMovesLimit is how many moves in a row may go missing before they go by TCP too.
	missedMovesLimit = 2
	// delayedAfter, on top of catch-up time, is less than TCP takes to resend a segment.
	delayedAfter = 80 * time.Millisecond
)

// ReceiveFrame takes a frame by any path and in any order. Only the first copy counts.
func (f *Follower) ReceiveFrame(now time.Time, frame *netproto.Frame) {
	if frame.Busy {
		f.sender.MarkBusy(now)
	}
	switch m := f.current; {
	case !m.is(frame.Match):
		if int8(frame.Match-f.lastID) > 0 && len(f.early) < keptFrames {
			f.early = append(f.early, frame)
		}
	case frame.Tick <= m.seen || m.inbox[frame.Tick] != nil:
	case frame.Tick-m.predictor.Confirmed().Tick > keptFrames:
		f.askSnapshot(now, false)
	default:
		m.inbox[frame.Tick] = frame
		f.scanInbox(now)
	}
}

// scanInbox applies the timing feedback of each frame that no longer has a gap before it.
func (f *Follower) scanInbox(now time.Time) {
	m := f.current
	for frame := m.inbox[m.seen+1]; frame != nil; frame = m.inbox[m.seen+1] {
		m.seen++
		if committed, known := m.clock.CommittedAt(frame.Tick); known {
			f.Confirm.Add(now.Sub(committed))
		} else if frame.Tick > m.clock.Tick() {
			f.Confirm.Add(0)
		}
		m.clock.Change(frame.Change)
		f.watchForScans(now, frame)
		m.clock.ExtraLead = f.scans.lead(now)
		m.clock.Steer(frame.Feedback)
		if f.sender.UDPWorks() && !f.sender.Busy(now) && f.movesWentMissing(now, frame) {
			f.sender.Doubt(now)
			f.sendMoves(now)
		}
	}
}

// movesWentMissing reports whether a frame was sealed without its own move and the one
// before. That says nothing of UDP if either side was delayed, and to send more would then
// make matters worse: so the moves must have left in time, and the frame have come in time.
func (f *Follower) movesWentMissing(now time.Time, frame *netproto.Frame) bool {
	return frame.Feedback.Tick != 0 && frame.Feedback.Tick+missedMovesLimit <= frame.Tick &&
		f.overdue(now, frame.Tick-1) > 0 && !f.delayed(now, frame)
}

// delayed reports whether a frame is later than catch-up time can explain.
func (f *Follower) delayed(now time.Time, frame *netproto.Frame) bool {
	return f.overdue(now, frame.Tick) > f.current.clock.Period()/2+delayedAfter
}

// SeemsResent reports whether a frame is so late that TCP must have resent it, while UDP does not work.
func (f *Follower) SeemsResent(now time.Time, frame *netproto.Frame) bool {
	return f.current != nil && frame.Match == f.current.id && !f.sender.UDPWorks() &&
		frame.Feedback.Tick != 0 && f.delayed(now, frame) && !frame.Busy && !f.sender.Busy(now)
}

// confirm plays the frames that have come, up to a tick, and checks their hashes.
func (f *Follower) confirm(now time.Time, through game.Tick) {
	m := f.current
	state := m.predictor.Confirmed()
	for state.Tick < min(through, m.seen) && !m.repairing && (f.TickLimit == 0 || f.Counts.Ticks < f.TickLimit) {
		frame := m.inbox[state.Tick+1]
		delete(m.inbox, frame.Tick)
		outcome := m.predictor.Confirm(&frame.Frame)
		if !m.lastFrameAt.IsZero() {
			f.LongestPause = max(f.LongestPause, now.Sub(m.lastFrameAt))
		}
		m.confirmedAt, m.lastFrameAt = now, now
		f.Revision++
		m.confirmTimes[int(frame.Tick)%len(m.confirmTimes)] = now
		f.Counts.Ticks++
		f.Counts.LateTurns += outcome.Late
		if outcome.RolledBack {
			f.Counts.Rollbacks++
		}
		if state.Hash().Byte() != frame.Hash {
			f.Counts.Desyncs++
			f.askSnapshot(now, true)
			return
		}
		f.noteOutcome(now, state, outcome)
		for _, e := range frame.Events {
			if e.Kind == game.StandInSteers && e.Seat == f.Seat(0) {
				f.Counts.Takeovers++
			}
		}
		if f.Recorder != nil {
			f.Recorder.Frame(&frame.Frame, state, m.clock.Period())
		}
	}
}

package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// A gap in the frames of this much more than a tick may be a scan. A longer one is an outage.
	shortestScan = 100 * time.Millisecond
	longestScan  = 500 * time.Millisecond
	// The frames that a scan held arrive within scanRelease of each other.
	scanRelease = 100 * time.Millisecond
	// A link is scanning while it has had scansSeen scans within scanMemory.
	scansSeen  = 3
	scanMemory = 20 * time.Second
	// scanLead, with the margin and catch-up time, covers most of a scan. More would show the
	// others later still, for few turns saved.
	scanLead = 130 * time.Millisecond
)

// A scanDetector notices a link that holds all packets now and then, as Wi-Fi does while it looks
// for networks. Unlike loss, a scan stops the frames and the moves at the same time.
type scanDetector struct {
	lastFrame time.Time
	feedback  game.Tick
	gapEnd    time.Time
	scans     [scansSeen]time.Time // oldest first
}

// watchForScans takes each frame in order.
func (f *Follower) watchForScans(now time.Time, frame *netproto.Frame) {
	// Without UDP, TCP's resends look too much like scans.
	if f.NoScanLead || frame.Busy || !f.sender.UDPWorks() {
		return
	}
	d, clock, feedback := &f.scans, f.current.clock, frame.Feedback.Tick
	// An early send leaves a gap too, but the frame after that one is not late.
	late := f.overdue(now, frame.Tick) + clock.Margin()
	if gap := now.Sub(d.lastFrame) - clock.Period(); min(gap, late) >= shortestScan && gap <= longestScan {
		d.gapEnd = now
	}
	if feedback == d.feedback && now.Sub(d.gapEnd) < scanRelease {
		copy(d.scans[:], d.scans[1:])
		d.scans[scansSeen-1], d.gapEnd = now, time.Time{}
	}
	d.lastFrame, d.feedback = now, feedback
}

// lead returns how much further ahead the clock should run.
func (d *scanDetector) lead(now time.Time) time.Duration {
	if now.Sub(d.scans[0]) < scanMemory {
		return scanLead
	}
	return 0
}

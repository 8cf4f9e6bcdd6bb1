package tick

import (
	"fmt"
	"strings"
	"time"
)

// A Pace says whether a room's tick may shorten.
type Pace uint8

const (
	// Steady keeps the room's period.
	Steady Pace = iota
	// Brisk shortens the tick, to half at the least, as far as the slowest link allows.
	Brisk
)

func (p Pace) String() string {
	if p > Brisk {
		return fmt.Sprintf("unknown (%d)", uint8(p))
	}
	return [...]string{"steady", "brisk"}[p]
}

// MarshalText returns the pace's name.
func (p Pace) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a pace's name.
func (p *Pace) UnmarshalText(text []byte) error {
	for _, pace := range []Pace{Steady, Brisk} {
		if strings.EqualFold(strings.TrimSpace(string(text)), pace.String()) {
			*p = pace
			return nil
		}
	}
	return fmt.Errorf("unknown pace %q: choose steady or brisk", text)
}

const (
	// paceReviewTicks is how often the pace is reconsidered.
	paceReviewTicks = 20
	// paceMargin is added to the slowest round trip.
	paceMargin = 15 * time.Millisecond
	// paceNotice is on top of the slowest round trip, so every clock changes on the same tick.
	paceNotice = 500 * time.Millisecond
)

// A pacer counts the late moves of a brisk room, to lengthen its tick when there are many.
type pacer struct {
	ticks, late int // since the last review
	// backoff is added to the period. It grows quickly and fades slowly, or the pace would swing.
	backoff time.Duration
}

func (s *Sealer) reviewPace(sealed Sealed) PaceChange {
	if s.options.Pace != Brisk {
		return PaceChange{}
	}
	p, base, period := &s.pacer, s.options.Period, s.Period()
	if sealed.Missed != 0 || sealed.PastDue > period/4 && !s.excused() {
		p.late++
	}
	p.ticks++
	if p.ticks < paceReviewTicks || s.schedule.last().From > s.open() {
		return PaceChange{}
	}
	step := base / 10
	if p.late > p.ticks/10 {
		p.backoff = min(base, p.backoff+step)
	} else if p.late == 0 {
		p.backoff = max(0, p.backoff-step/20)
	}
	p.ticks, p.late = 0, 0

	slowest, slowestSeated := time.Duration(0), time.Duration(0)
	for _, peer := range s.peers {
		slowest = max(slowest, min(peer.RTT, maxLead))
		if peer.Seats != 0 {
			slowestSeated = max(slowestSeated, peer.RTT)
		}
	}
	floor := max(base/2, s.options.MinWait).Round(time.Millisecond)
	want := min(base, max(floor, slowestSeated+paceMargin)+p.backoff)
	atBound := want == floor || want == base
	if want == period || !atBound && (want-period).Abs() < step {
		return PaceChange{}
	}
	next := min(max(want, period-step), period+step).Round(time.Millisecond)
	return PaceChange{From: s.open() + 1 + ticksIn(slowest+paceNotice, period), Period: next}
}

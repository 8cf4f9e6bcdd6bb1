package tick

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

// Timing tells a client where a match stands on its own timeline, which starts at 0.
type Timing struct {
	// Now is the moment at which the server wrote this.
	Now time.Duration
	// Next is the tick to be sealed next, Due is when, and Period is how long it lasts.
	Next   game.Tick
	Due    time.Duration
	Period time.Duration
	// Change has been announced and has not yet begun.
	Change PaceChange
}

// A PaceChange says that the ticks from From on last Period. The zero value is no change.
type PaceChange struct {
	From   game.Tick
	Period time.Duration
}

// A schedule gives each tick its due time on the match's timeline. Server and client keep
// the same one, and sealing early or late never moves it.
type schedule []segment

// A segment is a run of equal ticks.
type segment struct {
	PaceChange
	opens time.Duration // when tick From opens
}

// keptSegments reaches back further than feedback can, with a change every second.
const keptSegments = 8

func (t Timing) schedule() schedule {
	period := orDefault(t.Period)
	s := schedule{{PaceChange{t.Next, period}, t.Due - period}}
	return s.with(t.Change)
}

func (s schedule) with(change PaceChange) schedule {
	if change.From <= s.last().From || change.Period <= 0 {
		return s
	}
	return append(s[max(0, len(s)-keptSegments):], segment{change, s.due(change.From - 1)})
}

func (s schedule) last() segment { return s[len(s)-1] }

func (s schedule) at(t game.Tick) segment {
	i := len(s) - 1
	for i > 0 && s[i].From > t {
		i--
	}
	return s[i]
}

func (s schedule) period(t game.Tick) time.Duration { return s.at(t).Period }

func (s schedule) due(t game.Tick) time.Duration {
	run := s.at(t)
	return run.opens + (time.Duration(t)-time.Duration(run.From)+1)*run.Period
}

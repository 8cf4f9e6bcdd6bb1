package lobby

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/sys/deadline"
)

const (
	// countdown gives people a moment to change their minds. One alone needs none.
	countdown = 2 * time.Second
	// After mostCallOffs countdowns have been called off, the next goes ahead whoever is ready.
	mostCallOffs = 2
	// longestWait is how long members who are active, but not ready, can hold off a start.
	longestWait = 2 * time.Minute
	// resultsFor is how long an open room shows its results.
	resultsFor = 8 * time.Second
)

// SetReady says whether a member wants the match to start. A spectator who gets ready
// takes a seat.
func (r *Room) SetReady(now time.Time, id MemberID, ready bool) error {
	m, err := r.activeMember(now, id)
	if err != nil {
		return err
	}
	if err := r.requireBetweenMatches("get ready"); err != nil {
		return err
	}
	if ready && r.Seats(id) == 0 {
		if err := r.Sit(now, id, Party{}); err != nil {
			return err
		}
	}
	if m.Ready && !ready && r.phase == Countdown && r.callOffs < mostCallOffs {
		r.callOffs++
		r.enter(Waiting, time.Time{})
	}
	if m.Ready != ready {
		m.Ready, m.readied = ready, now
	}
	r.changed()
	return nil
}

// Rematch is getting ready from the results.
func (r *Room) Rematch(now time.Time, id MemberID) error {
	if len(r.placings) == 0 {
		return OutOfOrder.refuse("there is no finished match to play again")
	}
	return r.SetReady(now, id, true)
}

// Advance moves the room on to now. Call it after every command, and again at the time
// that it returns, unless that is zero. It also returns those whom it moved to watching.
func (r *Room) Advance(now time.Time) (wake time.Time, idle []MemberID) {
	switch {
	case len(r.members) == 0:
		if r.placings != nil || r.cup.Rows != nil {
			r.placings = nil
			r.resetCup()
			r.changed()
		}
		r.pauseUsed, r.restarts = 0, 0
		r.enter(Waiting, time.Time{})
		return time.Time{}, nil
	case r.phase == Playing:
		return r.advancePause(now), nil
	case r.options.Open:
		return r.advanceOpen(now), nil
	}
	r.advanceBreak(now)
	r.updateHold(now)
	_, idle = r.benchIdle(now)
	r.advanceStart(now)
	wake, more := r.benchIdle(now) // since a countdown stops the idle timers, and its end starts them
	if !r.blocked.IsZero() {
		wake = deadline.Earliest(wake, r.blocked.Add(longestWait))
	}
	return deadline.Earliest(wake, r.until, r.pauseEnds), append(idle, more...)
}

// advanceStart begins or ends a countdown. Once one runs, those who arrive do not stop it.
func (r *Room) advanceStart(now time.Time) {
	blocked, timeUp := r.blocked, !r.until.IsZero() && !now.Before(r.until)
	r.blocked = time.Time{}
	forced := r.phase == Countdown && r.callOffs == mostCallOffs
	possible := r.canStart() && (forced || r.enoughPeople())
	switch {
	case !possible && r.phase == Countdown:
		r.enter(Waiting, time.Time{})
	case timeUp && possible:
		r.enter(Playing, time.Time{})
	case timeUp:
		r.until = time.Time{}
		r.revision++
	case r.phase == Countdown || !possible:
	case r.allReady() && len(r.members) == 1:
		r.enter(Playing, time.Time{})
	case r.allReady():
		r.enter(Countdown, now.Add(countdown))
	case r.firstReady() == nil || r.Seats(r.owner) != 0 && !r.member(r.owner).Ready:
	case blocked.IsZero():
		r.blocked = now
	case now.Sub(blocked) < longestWait:
		r.blocked = blocked
	default:
		r.forceStart(now)
	}
}

func (r *Room) canStart() bool { return len(r.playersPresent()) > 0 && r.enoughSides() }

func (r *Room) advanceOpen(now time.Time) (wake time.Time) {
	if r.phase == Results {
		if now.Before(r.until) {
			return r.until
		}
		if r.settings.Cup == 0 {
			r.rotate()
		}
		r.enter(Waiting, time.Time{})
	}
	if r.settings.Rules.Mode.DropIn() || r.enoughSides() {
		r.enter(Playing, time.Time{})
	}
	return time.Time{}
}

// rotate takes the next settings that have a seat for everyone here.
func (r *Room) rotate() {
	rotation := append([]Settings{r.options.Settings}, r.options.Rotation...)
	for range rotation {
		r.rotated++
		if r.applySettings(rotation[r.rotated%len(rotation)]) == nil {
			return
		}
	}
}

func (r *Room) enter(phase Phase, until time.Time) {
	if phase == r.phase {
		return
	}
	if r.phase == Playing && r.settings.Cup > 0 {
		r.endCupMatch()
	}
	if phase == Playing {
		r.beginMatch()
	}
	r.phase, r.until = phase, until
	r.paused, r.wasPaused, r.pauseEnds = false, false, time.Time{}
	r.changed()
}

func (r *Room) beginMatch() {
	r.phase = Countdown // so that the plan is put in force
	r.planMatch()
	r.placings, r.starters, r.callOffs = nil, nil, 0
	for _, o := range r.occupants {
		r.starters = append(r.starters, o.Name)
	}
	if r.settings.Cup > 0 {
		r.beginCupMatch()
	}
}

// playersPresent returns the members whom a match waits for.
func (r *Room) playersPresent() []*member {
	return slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return m.Away || r.Seats(m.ID) == 0 })
}

func (r *Room) allReady() bool {
	people := r.playersPresent()
	return len(people) > 0 && !slices.ContainsFunc(people, func(m *member) bool { return !m.Ready })
}

func (r *Room) enoughPeople() bool {
	present := r.count(func(o Occupant) bool { return !o.Bot && !r.member(o.Member).Away })
	return present >= min(r.settings.WaitFor, r.capacity())
}

// updateHold counts nobody as idle for the time in which the room waits for more people, or has a break.
func (r *Room) updateHold(now time.Time) {
	wasHeld := r.held
	r.held = r.paused || !r.enoughPeople()
	if wasHeld && !r.held {
		for _, m := range r.members {
			m.active = now
		}
	}
}

func (r *Room) enoughSides() bool {
	present := slices.DeleteFunc(slices.Clone(r.occupants), func(o Occupant) bool { return !o.Bot && r.member(o.Member).Away })
	if len(present) < 2 || r.settings.Rules.Teams == 0 {
		return len(present) >= 2
	}
	return slices.ContainsFunc(present, func(o Occupant) bool { return o.Team != present[0].Team })
}

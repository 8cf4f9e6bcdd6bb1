package lobby

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/sys/deadline"
)

const (
	// countdown gives people a moment to change their minds. One alone needs none.
	countdown = 2 * time.Second
	// idleAfter is how long someone who does nothing may keep those who are ready waiting.
	idleAfter = 30 * time.Second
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

// SetPaused stops the match, or lets it go on. Only someone alone in a room of their own may.
func (r *Room) SetPaused(now time.Time, id MemberID, paused bool) error {
	if err := r.requireOwner(now, id, "pause"); err != nil {
		return err
	}
	if r.phase != Playing || len(r.members) > 1 {
		return OutOfOrder.refuse("only a match with nobody else in the room can be paused")
	}
	r.paused = paused
	r.changed()
	return nil
}

// Advance moves the room on to now. Call it after every command, and again at the time
// that it returns, unless that is zero. It also returns those whom it moved to watching.
func (r *Room) Advance(now time.Time) (wake time.Time, idle []MemberID) {
	switch {
	case len(r.members) == 0:
		if r.placings != nil {
			r.placings = nil
			r.changed()
		}
		r.enter(Waiting, time.Time{})
		return time.Time{}, nil
	case r.phase == Playing:
		return time.Time{}, nil
	case r.options.Open:
		return r.advanceOpen(now), nil
	}
	r.updateHold(now)
	if !r.held {
		wake, idle = r.benchIdle(now)
	}
	switch ready := r.allReady() && r.enoughSides() && r.enoughPeople(); {
	case !ready && r.phase == Countdown:
		r.enter(Waiting, time.Time{})
	case !ready:
	case len(r.members) == 1 || r.phase == Countdown && !now.Before(r.until):
		r.enter(Playing, time.Time{})
	case r.phase != Countdown:
		r.enter(Countdown, now.Add(countdown))
	}
	if r.phase == Countdown {
		wake = r.until
	}
	return wake, idle
}

func (r *Room) advanceOpen(now time.Time) (wake time.Time) {
	if r.phase == Results {
		if now.Before(r.until) {
			return r.until
		}
		r.rotate()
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
	r.phase, r.until, r.paused = phase, until, false
	if phase == Playing {
		r.placings = nil
	}
	r.changed()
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

// updateHold counts nobody as idle for the time in which the room waits for more people.
func (r *Room) updateHold(now time.Time) {
	wasHeld := r.held
	r.held = !r.enoughPeople()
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

// benchIdle moves to watching those who have kept a ready player waiting too long, and
// takes the room from an idle owner. It returns when the next would be due.
func (r *Room) benchIdle(now time.Time) (wake time.Time, idle []MemberID) {
	var first *member // of those who are ready
	for _, m := range r.playersPresent() {
		if m.Ready && (first == nil || m.readied.Before(first.readied)) {
			first = m
		}
	}
	if first == nil {
		return time.Time{}, nil
	}
	for _, m := range r.members {
		seated := r.Seats(m.ID) != 0
		if m.Ready || m.Away || !seated && m.ID != r.owner {
			continue
		}
		due := slices.MaxFunc([]time.Time{m.active, first.readied}, time.Time.Compare).Add(idleAfter)
		if now.Before(due) {
			wake = deadline.Earliest(wake, due)
			continue
		}
		if m.ID == r.owner {
			r.owner = first.ID
		}
		r.seatParty(m, Party{Watch: true})
		if seated {
			idle = append(idle, m.ID)
		}
	}
	return wake, idle
}

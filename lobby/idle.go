package lobby

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/sys/deadline"
)

// idleAfter is how long someone who does nothing may keep those who are ready waiting.
const idleAfter = 30 * time.Second

// Touch takes a sign of life from a member, as any other command does.
func (r *Room) Touch(now time.Time, id MemberID) error {
	_, err := r.activeMember(now, id)
	return err
}

// firstReady returns the player who has waited longest, or nil if nobody is kept waiting.
func (r *Room) firstReady() (first *member) {
	if r.held || r.phase == Playing || !r.until.IsZero() {
		return nil
	}
	for _, m := range r.playersPresent() {
		if m.Ready && (first == nil || m.readied.Before(first.readied)) {
			first = m
		}
	}
	return first
}

// benchIdle moves to watching those who have kept a ready player waiting too long, and
// takes the room from an idle owner. It returns when the next would be due.
func (r *Room) benchIdle(now time.Time) (wake time.Time, idle []MemberID) {
	first := r.firstReady()
	for _, m := range r.members {
		var due time.Time
		if first != nil && !m.Ready && !m.Away && (r.Seats(m.ID) != 0 || m.ID == r.owner) {
			due = slices.MaxFunc([]time.Time{m.active, first.readied}, time.Time.Compare).Add(idleAfter)
		}
		if !due.IsZero() && !now.Before(due) {
			if r.Seats(m.ID) != 0 {
				idle = append(idle, m.ID)
			}
			if m.ID == r.owner {
				r.owner = first.ID
			}
			r.seatParty(m, Party{Watch: true})
			due = time.Time{}
		}
		if !due.Equal(m.idleAt) {
			m.idleAt = due
			r.revision++
		}
		wake = deadline.Earliest(wake, due)
	}
	return wake, idle
}

package lobby

import (
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
)

const (
	// resumeAfter is the countdown that follows a pause.
	resumeAfter = 3 * time.Second
	// longestPause is for all the pauses of a match, or an owner who is losing could wait until the others give up.
	// The countdowns count too, or pause after pause would hold the match for ever.
	longestPause = 5 * time.Minute
	// longestBreak is how long nobody is idle, once the owner has called a break in a cup.
	longestBreak = 15 * time.Minute
)

// SetPaused stops the match, or lets it go on. Only someone alone in a room of their own may.
func (r *Room) SetPaused(now time.Time, id MemberID, paused bool) error {
	if err := r.requireOwner(now, id, "pause"); err != nil {
		return err
	}
	if r.phase != Playing || len(r.members) > 1 {
		return OutOfOrder.refuse("only a match with nobody else in the room can be paused")
	}
	r.paused, r.pauseEnds = paused, time.Time{}
	r.changed()
	return nil
}

// PauseAll lets the owner stop the match for everyone, for some minutes at most, or let it go on.
// Between two matches of a cup it calls a break: the next match waits until everyone is ready again.
func (r *Room) PauseAll(now time.Time, id MemberID, paused bool) error {
	if err := r.requireOwner(now, id, "pause"); err != nil {
		return err
	}
	switch {
	case r.phase == Results && paused && !r.until.IsZero():
		r.until, r.pauseEnds = time.Time{}, now.Add(longestBreak)
		r.unreadyAll(now)
	case r.phase != Playing:
		return OutOfOrder.refuse("there is no match to pause")
	case !paused:
		r.pauseUsed -= max(0, r.pauseEnds.Sub(now)-resumeAfter)
		r.paused, r.pauseEnds = false, time.Time{}
	case !r.pauseEnds.IsZero():
	case r.pauseUsed >= longestPause:
		return OutOfOrder.refuse("this match has been paused for %s, which is the most", text.Duration(longestPause))
	default:
		r.pauseUsed = max(0, r.pauseUsed-max(0, r.until.Sub(now))) // the rest of a countdown is not spent
		r.pauseEnds, r.pauseUsed = now.Add(longestPause-r.pauseUsed), longestPause
	}
	r.changed()
	return nil
}

// updatePaused keeps a pause only while it has an end, or its player is alone in a match.
func (r *Room) updatePaused() {
	r.paused = !r.pauseEnds.IsZero() || r.paused && r.phase == Playing && len(r.members) == 1
}

// advanceBreak ends a break that has run out.
func (r *Room) advanceBreak(now time.Time) {
	if !r.pauseEnds.IsZero() && !now.Before(r.pauseEnds) {
		r.pauseEnds = time.Time{}
		r.changed()
	}
}

// Resuming reports whether the match is to stand still for the countdown after a pause.
func (r *Room) Resuming() bool { return r.phase == Playing && !r.until.IsZero() }

// advancePause ends a pause that has run out, and counts down after any pause.
func (r *Room) advancePause(now time.Time) (wake time.Time) {
	if !r.pauseEnds.IsZero() && !now.Before(r.pauseEnds) {
		r.paused, r.pauseEnds = false, time.Time{}
	}
	until := r.until
	switch {
	case r.wasPaused && !r.paused:
		until = now.Add(resumeAfter)
	case r.paused || !now.Before(until):
		until = time.Time{}
	}
	r.wasPaused = r.paused
	if !until.Equal(r.until) {
		r.until = until
		r.revision++
	}
	if r.paused {
		return r.pauseEnds
	}
	return r.until
}

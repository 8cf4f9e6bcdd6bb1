package host

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/lobby"
)

const (
	// windEvery is how often a host that is winding down looks for rounds that have ended.
	windEvery = 100 * time.Millisecond
	// lastLook leaves a round's end on show, and is less than the pause before the next.
	lastLook = time.Second
)

// A winding is a host's wait for its last rounds.
type winding struct {
	why      lobby.Refusal
	deadline time.Time
	alarm    alarm
}

// WindDown takes no new sessions, and ends each one as soon as it has no round to finish.
// The caller waits until [Host.Census] shows none, or to the deadline, and calls Shutdown.
func (h *Host) WindDown(now, deadline time.Time, reason string) {
	if h.winding != nil {
		return
	}
	h.winding = &winding{why: lobby.Refusal{Code: lobby.ShuttingDown, Text: reason}, deadline: deadline}
	h.winding.alarm.ring = h.wind
	h.wind(now)
	h.Announce(now, fmt.Sprintf("This is the last round: %s within %v.", reason, deadline.Sub(now).Round(time.Second)))
}

func (h *Host) wind(now time.Time) {
	var done []*session
	for _, s := range h.everyone() {
		if s.room == nil || !s.room.finishingRound(h.winding.deadline.Sub(now)) {
			done = append(done, s)
		}
	}
	if h.dismiss(now, done, h.winding.why); len(h.sessions) > 0 {
		h.agenda.set(&h.winding.alarm, now.Add(windEvery))
	}
}

// finishingRound reports whether the room has a round that is worth waiting for.
func (r *room) finishingRound(left time.Duration) bool {
	playing := false
	for _, s := range r.members {
		playing = playing || s.main != nil && s.viewer.peer != nil && s.viewer.peer.Seats != 0
	}
	if !playing || r.match == nil || r.lobby.Paused() {
		return false
	}
	switch state, period := r.match.state, r.lobby.Settings().Period; {
	case !hasWinner(state.Rules) || state.Round == 0:
		return false
	case state.RoundEnd != 0:
		return time.Duration(state.Tick-state.RoundEnd)*period < lastLook
	case state.Rules.Mode.DropIn():
		return time.Duration(state.Deadline()-state.Tick)*period < left
	}
	return true
}

// Shutdown ends every session and connection, and tells the players why.
func (h *Host) Shutdown(now time.Time, reason string) {
	why := lobby.Refusal{Code: lobby.ShuttingDown, Text: reason}
	h.dismiss(now, h.everyone(), why)
	for _, c := range h.conns {
		c.bye(now, why)
	}
}

// dismiss tells everyone first, so that nobody sees the others leave and wins by it.
func (h *Host) dismiss(now time.Time, sessions []*session, why lobby.Refusal) {
	for _, s := range sessions {
		if s.room != nil {
			s.room.closeTally(now, false)
		}
		s.main.bye(now, why)
		s.main = nil
	}
	for _, s := range sessions {
		s.end(now, why)
	}
}

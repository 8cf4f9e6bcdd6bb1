package host

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/host/timers"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// drainEvery is how often a draining server looks for rounds that have ended.
	drainEvery = 100 * time.Millisecond
	// roundEndShown leaves a round's end on screen, and is less than the pause before the next.
	roundEndShown = time.Second
)

// A drain is a server's wait for its last rounds.
type drain struct {
	why      lobby.Refusal
	deadline time.Time
	timer    timers.Timer
}

// Drain takes no new sessions, and ends each one as soon as it has no round to finish.
// The caller waits until [Host.Census] shows none, or to the deadline, and calls Shutdown.
func (h *Host) Drain(now, deadline time.Time, reason string) {
	if h.drain != nil {
		return
	}
	h.drain = &drain{lobby.Refusal{Code: lobby.ShuttingDown, Text: reason}, deadline, timers.Timer{Fire: h.pollDrain}}
	// A container is killed some seconds after it is told to stop.
	for _, s := range h.sessionsByAge() {
		if s.room != nil {
			s.room.scorer.ReportLengths(now)
		}
	}
	h.pollDrain(now)
	h.Announce(now, fmt.Sprintf("This is the last round: %s within %s.", reason, text.Duration(deadline.Sub(now).Round(time.Second))))
}

func (h *Host) pollDrain(now time.Time) {
	finishing := func(s *session) bool { return s.room != nil && s.room.finishingRound(h.drain.deadline.Sub(now)) }
	endTogether(now, slices.DeleteFunc(h.sessionsByAge(), finishing), h.drain.why)
	if len(h.sessions) > 0 {
		h.timers.Set(&h.drain.timer, now.Add(drainEvery))
	}
}

// finishingRound reports whether the room has a round that is worth waiting for.
func (r *hostedRoom) finishingRound(left time.Duration) bool {
	playing := slices.ContainsFunc(r.Members, func(m *room.Member) bool { return m.Link().Connected && m.Seated() })
	if !playing || r.Match == nil || r.Lobby.Paused() {
		return false
	}
	switch state, period := r.Match.State, r.Lobby.Settings().Period; {
	case !r.Match.HasWinner() || state.Round == 0:
		return false
	case state.RoundEnd != 0:
		return time.Duration(state.Tick-state.RoundEnd)*period < roundEndShown
	case state.Rules.Mode.DropIn():
		return time.Duration(state.Deadline()-state.Tick)*period < left
	}
	return true
}

// Shutdown ends every session and connection, and tells the players why.
func (h *Host) Shutdown(now time.Time, reason string) {
	why := lobby.Refusal{Code: lobby.ShuttingDown, Text: reason}
	endTogether(now, h.sessionsByAge(), why)
	for _, c := range h.conns {
		c.bye(now, why)
	}
}

// endTogether disconnects all the sessions first, so that nobody sees the others leave and wins by it.
func endTogether(now time.Time, sessions []*session, why lobby.Refusal) {
	for _, s := range sessions {
		if s.room != nil {
			s.room.scorer.Abort(now)
		}
		s.main.bye(now, why)
		s.main = nil
	}
	for _, s := range sessions {
		s.end(now, why)
	}
}

package host

import "time"

const (
	// strainedAt is how late alarms ring, in the mean, on a server with too much to do.
	strainedAt = 5 * time.Millisecond
	// latenessSamples is enough that the hiccups of a quiet server are not strain.
	latenessSamples = 128
	// behindLasts outlasts the wait for the driver's next batch of datagrams.
	behindLasts = 50 * time.Millisecond
	// strainLasts is two of the longest ticks, so that every room's frame tells of it.
	strainLasts = time.Second
)

// A strain notices that the server has more to do than it has time for.
type strain struct {
	lateness    time.Duration // a moving mean
	until       time.Time
	behindUntil time.Time
}

func (s *strain) rang(now time.Time, late time.Duration) {
	if s.lateness += (min(late, 4*strainedAt) - s.lateness) / latenessSamples; s.lateness > strainedAt {
		s.mark(now)
	}
}

func (s *strain) mark(now time.Time) { s.until = now.Add(strainLasts) }

// FellBehind takes the driver's word that moves are piling up unread.
func (h *Host) FellBehind(now time.Time) {
	h.agenda.strain.behindUntil = now.Add(behindLasts)
	h.agenda.strain.mark(now)
}

// excuseBacklog keeps the server's own backlog from being charged to the players.
func (m *match) excuseBacklog(now time.Time) {
	if now.Before(m.room.host.agenda.strain.behindUntil) {
		m.sealer.Behind(now)
	}
}

// Busy reports whether the server is overloaded. Its frames then say so, since clients would
// take it for a bad link, and send more.
func (h *Host) Busy(now time.Time) bool { return now.Before(h.agenda.strain.until) }

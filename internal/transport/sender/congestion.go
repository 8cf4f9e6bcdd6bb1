package sender

import (
	"cmp"
	"time"
)

const (
	// A queue counts once queueSamples round trips in a row have shown it, over queueFor, which
	// outlasts a Wi-Fi scan.
	queueSamples = 3
	queueFor     = 400 * time.Millisecond
	// overflowLoss is more than any playable link loses by itself.
	overflowLoss = 0.3
	// A back-off doubles each time the queue comes back within maxBackOff, since a link that is
	// both thin and lossy would fill again and again.
	maxBackOff = 32 * time.Second
)

// A queueRule says how much delay on top of the base round trip is a queue, and how long that
// takes to drain.
type queueRule struct{ delay, backOff time.Duration }

var (
	// By UDP the delay need only be more than the worst link's jitter.
	udpQueue = queueRule{150 * time.Millisecond, 4 * time.Second}
	// TCP adds delay whenever it resends, and keeps all that the link has no room for.
	tunnelQueue = queueRule{1500 * time.Millisecond, 16 * time.Second}
)

// A congestionMeter notices a standing queue on the link, by the delay that it adds. A full queue
// drops packets, and copies sent against that loss would keep it full.
type congestionMeter struct {
	shortest time.Duration // round trip of the session
	// base is the round trip that copies are not to blame for: the shortest since it was last
	// measured without them. So a longer route is not taken for a queue for long.
	base      time.Duration
	slow      int // round trips in a row
	slowSince time.Time
	backOff   time.Duration
	until     time.Time
}

// sample takes a round trip, and returns for how long it has stayed a delay above the base.
func (m *congestionMeter) sample(now time.Time, rtt, delay time.Duration) time.Duration {
	m.shortest = min(cmp.Or(m.shortest, rtt), rtt)
	if m.base == 0 || rtt < m.base || now.Before(m.until) {
		m.base = rtt
	}
	if rtt-m.base < delay {
		m.slow = 0
		return 0
	}
	if m.slow == 0 {
		m.slowSince = now
	}
	m.slow++
	if m.slow < queueSamples {
		return 0
	}
	return now.Sub(m.slowSince)
}

func (m *congestionMeter) startBackOff(now time.Time, least time.Duration) {
	if now.Sub(m.until) > maxBackOff {
		m.backOff = least
	} else {
		m.backOff = min(max(2*m.backOff, least), maxBackOff)
	}
	m.until = now.Add(m.backOff)
}

// Congested reports whether copies have lately built up a queue on the link, in either direction.
func (s *Sender) Congested(now time.Time) bool { return now.Before(s.congestion.until) }

func (s *Sender) noteRTT(now time.Time, rtt time.Duration) {
	m, rule := &s.congestion, udpQueue
	if !s.udpWorks {
		rule = tunnelQueue
	}
	if s.Loss(now) > overflowLoss {
		m.base = m.shortest // a queue that was full before the copies began cannot grow
	}
	standing := m.sample(now, rtt, rule.delay)
	switch {
	case standing < queueFor:
	case s.Lossy(now) || s.Dual || !s.udpWorks:
		m.startBackOff(now, rule.backOff)
		s.loss.suspend(m.until)
	default:
		m.base = rtt
	}
}

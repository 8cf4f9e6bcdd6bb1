package sender

import (
	"time"

	"github.com/snakewire/snakewire/netproto"
)

const (
	// lossyFor is how long a link counts as lossy after a loss. At 1% the next loss comes
	// well within it.
	lossyFor = 15 * time.Second
	// Below a loss rate of strayLoss, a link counts as lossy only for strayFor.
	strayLoss = 0.004
	strayFor  = 2 * time.Second
	// busyFor is how long copies stop after the server has been overloaded. What it drops or delays
	// looks just like a bad link, and more copies would keep it overloaded.
	busyFor = 2 * time.Second
	// reportEvery keeps the other side's idea of the link fresh while it is lossy.
	reportEvery = 3 * time.Second
	// lossSamples is how many datagrams the loss rate follows.
	lossSamples = 600
	// heavyLoss is where two copies would too often both be lost.
	heavyLoss = 0.04
)

// A lossMeter knows the loss in both directions: this side's from the acks, and the other
// side's from its reports.
type lossMeter struct {
	rate, remote float64
	samples      int
	lossyUntil   time.Time
	busyUntil    time.Time
	reported     time.Time
}

// count notes one datagram's fate, and returns a report for the other side when one is due.
func (m *lossMeter) count(now time.Time, lost bool) *netproto.Quality {
	if now.Before(m.busyUntil) {
		return nil
	}
	m.samples = min(max(m.samples, lossSamples/20)+1, lossSamples)
	m.rate -= m.rate / float64(m.samples)
	if !lost {
		return nil
	}
	m.rate += 1 / float64(m.samples)
	m.markLossy(now)
	if now.Sub(m.reported) < reportEvery {
		return nil
	}
	m.reported = now
	return &netproto.Quality{Loss: uint16(m.rate * 1000)}
}

func (m *lossMeter) receiveReport(now time.Time, q *netproto.Quality) {
	m.remote = min(float64(q.Loss)/1000, 1)
	m.markLossy(now)
}

func (m *lossMeter) markLossy(now time.Time) {
	if now.Before(m.busyUntil) {
		return
	}
	if max(m.rate, m.remote) >= strayLoss {
		m.lossyUntil = now.Add(lossyFor)
	} else if until := now.Add(strayFor); until.After(m.lossyUntil) {
		m.lossyUntil = until
	}
}

// suspend ignores loss until a time. It forgets the loss so far, which may have been an overload's.
func (m *lossMeter) suspend(until time.Time) {
	if until.After(m.busyUntil) {
		*m = lossMeter{busyUntil: until, reported: m.reported, samples: lossSamples}
	}
}

// Lossy reports whether the link has lately lost something, in either direction.
func (s *Sender) Lossy(now time.Time) bool { return now.Before(s.loss.lossyUntil) }

// Busy reports whether the server or the link has lately been overloaded, so that no copies should go.
func (s *Sender) Busy(now time.Time) bool { return now.Before(s.loss.busyUntil) }

// MarkBusy stops the copies for a while.
func (s *Sender) MarkBusy(now time.Time) { s.loss.suspend(now.Add(busyFor)) }

// MarkLossy is for loss that the acks cannot show, such as TCP's.
func (s *Sender) MarkLossy(now time.Time) { s.loss.markLossy(now) }

// Loss returns the share of datagrams lost in the worse direction.
func (s *Sender) Loss(now time.Time) float64 {
	if !s.Lossy(now) {
		return s.loss.rate
	}
	return max(s.loss.rate, s.loss.remote)
}

// copies returns how many times a quickest item is sent at once.
func (s *Sender) copies(now time.Time) int {
	switch {
	case !s.Lossy(now) || s.without.Has(NoRepeats):
		return 1
	case s.Loss(now) < heavyLoss:
		return 2
	}
	return 3
}

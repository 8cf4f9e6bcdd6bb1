package tick

import (
	"time"

	"github.com/snakewire/snakewire/game"
)

// Catch-up time is drawn from two credits. The room's bounds what lag can cost the others.
// It refills four times as fast as a client's, so that a few who lag on purpose cannot
// empty it and leave an honest player without.
const (
	peerCredit = 500 * time.Millisecond
	roomCredit = 2 * time.Second
	// The refills, in percent of the time that passes.
	peerRefill = 2
	roomRefill = 8
	// maxCatchUp is in percent of a tick: half, less what a timer may overshoot.
	maxCatchUp = 45

	// stallSlack is how late the server may wake before it counts as stalled.
	stallSlack = 10 * time.Millisecond
	// stallDrain lets the moves that queued up during a stall be read before a seal.
	stallDrain = 5 * time.Millisecond
	// maxBacklog is the longest wait for moves that the server has yet to read. After that
	// the clients' pictures stop, which is worse than a late move.
	maxBacklog = 500 * time.Millisecond
)

// A stall is the server's own lateness, which is charged to nobody.
type stall struct {
	expected time.Duration // when the sealer asked to be polled
	until    time.Duration // the end of the last stall
	tick     game.Tick     // the tick that was open in it
}

// observe returns now on the match's timeline, and notices a stall.
func (s *Sealer) observe(now time.Time) time.Duration {
	at := now.Sub(s.origin)
	if at > s.stall.expected+stallSlack && s.stall.tick != s.open() {
		// Acks may be waiting unread, so the stall must not age the frames.
		for i := range s.sealedAt {
			s.sealedAt[i] += at - s.stall.expected
		}
		s.stall = stall{expected: at, until: at + stallDrain, tick: s.open()}
	}
	return at
}

// Behind says that moves are waiting to be read, so that a missing one may be among them.
// For the next quarter of a tick that counts as a stall of the server.
func (s *Sealer) Behind(now time.Time) {
	at := s.observe(now)
	s.stall.until = max(s.stall.until, min(at+s.Period()/4, s.due()+maxBacklog))
}

// excused reports whether the open tick fell due before the last stall ended.
func (s *Sealer) excused() bool { return s.due() <= s.stall.until }

// catchUp returns how far past the due time the server will wait for a client.
func (s *Sealer) catchUp(p *Peer) time.Duration {
	if s.options.NoGrace {
		return 0
	}
	return min(s.Period()*maxCatchUp/100, p.credit, s.credit)
}

// charge takes from a client's credit the time that the open tick has waited for it.
func (s *Sealer) charge(at time.Duration, p *Peer) {
	if at > s.due() && !s.excused() {
		p.credit -= min(p.credit, at-s.due())
	}
}

func (s *Sealer) updateCredit(pastDue time.Duration) {
	if pastDue > 0 && !s.excused() {
		s.credit -= min(s.credit, pastDue)
	}
	period := s.Period()
	s.credit = min(roomCredit, s.credit+period*roomRefill/100)
	for _, p := range s.peers {
		p.credit = min(peerCredit, p.credit+period*peerRefill/100)
	}
}

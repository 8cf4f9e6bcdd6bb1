package sim

import (
	"maps"
	"slices"
	"time"
)

// This TCP follows Linux where that decides delay: selective acks, loss detection by time
// (RACK), the tail loss probe, a retransmission timeout that backs off, and a congestion
// window that shrinks with each loss. A test holds it to the kernel's figures.
const (
	maxSegment  = 1448
	firstWindow = 10
	minTimeout  = 200 * time.Millisecond
	// maxBackoff doublings without an ack end the connection.
	maxBackoff = 10
)

// A pipe is one direction of a TCP connection: its sender, and its receiver at the far end.
type pipe struct {
	world            *World
	forward, reverse *direction
	generation       int

	unsent       []byte
	unsentExtra  int // bytes that TLS would add to them
	closing      bool
	closed       bool // the FIN has been sent
	flight       []*segment
	nextNumber   int
	window       float64
	threshold    float64
	recoverAfter int // losses up to this segment have shrunk the window already
	rtt, rttVar  time.Duration
	latest       *segment // the last sent of those that are known to have arrived
	latestRTT    time.Duration
	backoff      int
	probed       bool
	timeout      timer
	reorder      timer

	next    int
	waiting map[int]*segment
	deliver func(data []byte)
	ended   func()
}

type segment struct {
	number      int
	data        []byte
	size        int
	fin         bool
	sentAt      time.Duration
	acked, lost bool
}

func newPipe(forward, reverse *direction) *pipe {
	l := forward.link
	p := &pipe{
		world: l.world, forward: forward, reverse: reverse, generation: l.tcpGeneration, waiting: map[int]*segment{},
		window: firstWindow, threshold: 1 << 20, rtt: l.RTT + 2*l.Jitter, rttVar: l.RTT / 2, recoverAfter: -1,
	}
	p.timeout, p.reorder = timer{world: l.world, fire: p.timedOut}, timer{world: l.world, fire: p.detectLosses}
	return p
}

func (p *pipe) write(data []byte) {
	if !p.closing {
		p.unsent, p.unsentExtra = append(p.unsent, data...), p.unsentExtra+tlsRecord
		p.sendPending()
	}
}

func (p *pipe) close() {
	p.closing = true
	p.sendPending()
}

// sendPending sends what the window allows, losses first.
func (p *pipe) sendPending() {
	out := 0
	for _, s := range p.flight {
		if !s.acked && !s.lost {
			out++
		}
	}
	for ; out < int(p.window) && p.backoff <= maxBackoff; out++ {
		if i := slices.IndexFunc(p.flight, func(s *segment) bool { return s.lost }); i >= 0 {
			p.transmit(p.flight[i])
		} else if p.hasNew() {
			p.sendNew()
		} else {
			break
		}
	}
}

// hasNew reports whether there is data or a FIN that has never been sent.
func (p *pipe) hasNew() bool { return len(p.unsent) > 0 || p.closing && !p.closed }

func (p *pipe) sendNew() {
	n := min(len(p.unsent), maxSegment)
	s := &segment{number: p.nextNumber, data: p.unsent[:n:n], size: n + p.unsentExtra, fin: n == 0}
	p.nextNumber, p.unsent, p.unsentExtra, p.closed = p.nextNumber+1, p.unsent[n:], 0, s.fin
	p.flight = append(p.flight, s)
	p.transmit(s)
	if !p.timeout.set {
		p.setTimeout()
	}
}

func (p *pipe) transmit(s *segment) {
	sentAt := p.world.now
	s.sentAt, s.lost = sentAt, false
	p.forward.segment(s.size, p.generation, func() { p.arrive(s, sentAt) })
}

func (p *pipe) arrive(s *segment, timestamp time.Duration) {
	if s.number >= p.next {
		p.waiting[s.number] = s
	}
	for s := p.waiting[p.next]; s != nil; s = p.waiting[p.next] {
		delete(p.waiting, p.next)
		p.next++
		if s.fin {
			p.ended()
		} else {
			p.deliver(s.data)
		}
	}
	next, beyond := p.next, slices.Collect(maps.Keys(p.waiting))
	p.reverse.segment(0, p.generation, func() { p.acknowledged(next, beyond, timestamp) })
}

func (p *pipe) acknowledged(next int, beyond []int, timestamp time.Duration) {
	sample := p.world.now - timestamp
	p.rttVar += ((sample - p.rtt).Abs() - p.rttVar) / 4
	p.rtt += (sample - p.rtt) / 8
	for _, s := range p.flight {
		if s.acked || s.number >= next && !slices.Contains(beyond, s.number) {
			continue
		}
		s.acked, s.lost = true, false
		took := p.world.now - s.sentAt
		if (p.latest == nil || s.sentAt >= p.latest.sentAt) && took >= p.forward.link.RTT {
			p.latest, p.latestRTT = s, took
		}
		p.growWindow(s)
	}
	before := len(p.flight)
	p.flight = slices.DeleteFunc(p.flight, func(s *segment) bool { return s.number < next })
	if len(p.flight) < before {
		p.backoff, p.probed = 0, false
		p.setTimeout()
	}
	p.detectLosses()
}

// growWindow opens the window, but only for a sender that has been filling it.
func (p *pipe) growWindow(acked *segment) {
	switch {
	case p.window < p.threshold && float64(2*len(p.flight)) >= p.window:
		p.window++
	case acked.number > p.recoverAfter && float64(len(p.flight)+1) > p.window:
		p.window += 1 / p.window
	}
}

// detectLosses marks as lost what was sent well before something that has arrived.
func (p *pipe) detectLosses() {
	for _, s := range p.flight {
		if s.acked || s.lost || p.latest == nil || s.sentAt > p.latest.sentAt || s.sentAt == p.latest.sentAt && s.number > p.latest.number {
			continue
		}
		if wait := s.sentAt + p.latestRTT + p.forward.link.RTT/4 - p.world.now; wait > 0 {
			p.reorder.reset(wait)
			continue
		}
		s.lost = true
		if s.number > p.recoverAfter {
			p.lowerThreshold()
			p.window = p.threshold
			p.transmit(s)
		}
	}
	p.sendPending()
}

func (p *pipe) lowerThreshold() { p.threshold, p.recoverAfter = max(2, 0.7*p.window), p.nextNumber-1 }

func (p *pipe) retransmissionTimeout() time.Duration {
	return (p.rtt + max(4*p.rttVar, minTimeout)) << p.backoff
}

func (p *pipe) setTimeout() {
	switch {
	case len(p.flight) == 0 || p.backoff > maxBackoff:
		p.timeout.stop()
	case p.mayProbe():
		p.timeout.reset(min(2*p.rtt+minTimeout, p.retransmissionTimeout()))
	default:
		p.timeout.reset(p.retransmissionTimeout())
	}
}

func (p *pipe) mayProbe() bool {
	return !p.probed && p.flight[0].number > p.recoverAfter && !slices.ContainsFunc(p.flight, func(s *segment) bool { return s.acked })
}

func (p *pipe) timedOut() {
	if p.mayProbe() {
		p.probed = true
		if p.hasNew() {
			p.sendNew()
		} else {
			p.transmit(p.flight[len(p.flight)-1])
		}
	} else {
		p.backoff++
		if p.backoff == 1 {
			p.lowerThreshold()
		}
		p.window, p.probed = 1, true
		for _, s := range p.flight {
			s.lost = !s.acked
		}
		p.sendPending()
	}
	p.setTimeout()
}

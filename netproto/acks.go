package netproto

import "time"

const (
	// firstRTT is above the slowest link that can play.
	firstRTT = 2 * time.Second
	// tracked is how many datagrams are remembered: seconds' worth even with repeats, so
	// that a late ack still gives a sample.
	tracked = 256
	// The round trip follows about rttSamples samples, or down to half as many if they are
	// so rare that it would lag by more than rttWithin.
	rttSamples = 8
	rttWithin  = 4 * time.Second
	// A round trip that has halved, and by more than drained, means that a queue has emptied.
	drained = 100 * time.Millisecond
	// After a silence this long, an ack for a datagram from before it gives no round trip: one
	// side may have slept, and its clock have missed the wait.
	longSilence = 2 * time.Second
	// minReorder is the least that a datagram must be overtaken by to count as lost.
	minReorder = 50 * time.Millisecond
)

// A Path is the way that a datagram was sent, as its sender numbers them.
type Path uint8

// A Fate is what became of one datagram.
type Fate struct {
	Seq  Seq
	Path Path
	// Age is how long ago it was sent.
	Age     time.Duration
	Outcome Outcome
}

// An Outcome is what the acks said of a datagram.
type Outcome uint8

const (
	pending Outcome = iota
	// Delivered datagrams were acknowledged.
	Delivered
	// Dropped datagrams were still missing when ones sent well after them had arrived.
	Dropped
	// Unreported datagrams passed out of the acks' window before any ack spoke of them.
	Unreported
)

// An ackTracker matches acks to the datagrams that were sent, and measures the round trip.
type ackTracker struct {
	staleBefore time.Duration // see longSilence
	last        Seq           // sent
	resolved    Seq           // up to here, every fate is known
	fates       []Fate
	rtt, jitter time.Duration
	samples     int
	sampledAt   time.Duration
	// These are by sequence number, modulo their length. As one array, a third would be padding.
	sentAt [tracked]time.Duration
	sent   [tracked]sentDatagram
}

type sentDatagram struct {
	path    Path
	outcome Outcome
	missing bool // an ack has covered it without its bit
}

func newAckTracker() ackTracker { return ackTracker{rtt: firstRTT} }

func (t *ackTracker) send(at time.Duration, path Path) Seq {
	t.last++
	t.sentAt[t.last%tracked], t.sent[t.last%tracked] = at, sentDatagram{path: path}
	if t.last-t.resolved > tracked {
		t.resolved = t.last - tracked
	}
	return t.last
}

// readAcks returns the fates that a header's acks decide, and the round trip if they measure one.
func (t *ackTracker) readAcks(at time.Duration, h header) (fates []Fate, rtt time.Duration) {
	t.fates = t.fates[:0]
	behind := Seq(uint16(t.last) - h.ack)
	if h.ackBits&1 == 0 || behind >= t.last {
		return nil, 0
	}
	if behind >= tracked { // forgotten, so older than the oldest that is not
		return nil, max(0, at-t.sentAt[(t.last+1)%tracked]-h.held)
	}
	acked := t.last - behind
	ackedSentAt := t.sentAt[acked%tracked]
	if t.sent[acked%tracked].outcome != Delivered && h.held < maxHeld && ackedSentAt >= t.staleBefore {
		rtt = max(0, at-ackedSentAt-h.held)
		t.sample(at, rtt)
	}
	overtaken := ackedSentAt - max(minReorder, 4*t.jitter)
	for seq := t.resolved + 1; seq <= acked; seq++ {
		sent, back := &t.sent[seq%tracked], acked-seq
		switch {
		case sent.outcome != pending:
		case back < ackWindow && h.ackBits>>back&1 == 1:
			t.decide(at, seq, Delivered)
		case back < ackWindow && t.sentAt[seq%tracked] >= overtaken:
			sent.missing = true
		case back < ackWindow || sent.missing:
			t.decide(at, seq, Dropped)
		default:
			t.decide(at, seq, Unreported)
		}
		if sent.outcome != pending && seq == t.resolved+1 {
			t.resolved = seq
		}
	}
	return t.fates, rtt
}

func (t *ackTracker) decide(at time.Duration, seq Seq, outcome Outcome) {
	sent := &t.sent[seq%tracked]
	sent.outcome = outcome
	t.fates = append(t.fates, Fate{seq, sent.path, at - t.sentAt[seq%tracked], outcome})
}

func (t *ackTracker) sample(at, rtt time.Duration) {
	gap := max(at-t.sampledAt, 1)
	t.sampledAt = at
	t.samples++
	if t.samples == 1 {
		t.rtt = rtt
		return
	}
	weight := min(time.Duration(t.samples), rttSamples, max(rttSamples/2, rttWithin/gap))
	if t.rtt-rtt > max(rtt, drained) {
		weight = 2
	}
	t.jitter += ((rtt - t.rtt).Abs() - t.jitter) / weight
	t.rtt += (rtt - t.rtt) / weight
}

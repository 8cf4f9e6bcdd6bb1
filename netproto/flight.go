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

// A flight follows the datagrams that have been sent.
type flight struct {
	last        Seq // sent
	settled     Seq // up to here, every fate is known
	fates       []Fate
	rtt, jitter time.Duration
	samples     int
	sampledAt   time.Duration
	sent        [tracked]launch // by sequence number, modulo its length
}

type launch struct {
	at      time.Duration
	path    Path
	outcome Outcome
	missing bool // an ack has covered it without its bit
}

func newFlight() flight { return flight{rtt: firstRTT} }

func (f *flight) launch(at time.Duration, path Path) Seq {
	f.last++
	f.sent[f.last%tracked] = launch{at: at, path: path}
	if f.last-f.settled > tracked {
		f.settled = f.last - tracked
	}
	return f.last
}

// settle reads a header's acks, and returns the fates that they decide.
func (f *flight) settle(at time.Duration, h header) []Fate {
	f.fates = f.fates[:0]
	behind := Seq(uint16(f.last) - h.ack)
	if h.ackBits&1 == 0 || behind >= min(f.last, tracked) {
		return nil
	}
	acked := f.last - behind
	newest := f.sent[acked%tracked]
	if newest.outcome != Delivered && h.held < maxHeld {
		f.sample(at, max(0, at-newest.at-h.held))
	}
	overtaken := newest.at - max(minReorder, 4*f.jitter)
	for seq := f.settled + 1; seq <= acked; seq++ {
		sent, back := &f.sent[seq%tracked], acked-seq
		switch {
		case sent.outcome != pending:
		case back < ackWindow && h.ackBits>>back&1 == 1:
			f.decide(at, seq, Delivered)
		case back < ackWindow && sent.at >= overtaken:
			sent.missing = true
		case back < ackWindow || sent.missing:
			f.decide(at, seq, Dropped)
		default:
			f.decide(at, seq, Unreported)
		}
		if sent.outcome != pending && seq == f.settled+1 {
			f.settled = seq
		}
	}
	return f.fates
}

func (f *flight) decide(at time.Duration, seq Seq, outcome Outcome) {
	sent := &f.sent[seq%tracked]
	sent.outcome = outcome
	f.fates = append(f.fates, Fate{seq, sent.path, at - sent.at, outcome})
}

func (f *flight) sample(at, rtt time.Duration) {
	gap := max(at-f.sampledAt, 1)
	f.sampledAt = at
	if f.samples++; f.samples == 1 {
		f.rtt = rtt
		return
	}
	weight := min(time.Duration(f.samples), rttSamples, max(rttSamples/2, rttWithin/gap))
	f.jitter += ((rtt - f.rtt).Abs() - f.jitter) / weight
	f.rtt += (rtt - f.rtt) / weight
}

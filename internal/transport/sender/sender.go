// Package sender decides when one side's datagrams go, by which path and how many times.
// Server and client use the same one: it keeps a clean link quiet, repeats under loss, backs off
// when a queue builds up, and falls back to TCP when UDP is in doubt.
package sender

import (
	"time"

	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/netproto"
)

// The paths of a datagram.
const (
	UDP netproto.Path = iota
	// Tunnel is inside the main TCP connection.
	Tunnel
	// Second is inside the second TCP connection.
	Second
)

const (
	// KeepAlive is the silence after which a side sends something on a connection.
	KeepAlive = time.Second

	// quietInterval is the least time between datagrams that carry nothing urgent.
	quietInterval = 500 * time.Millisecond
	// idleInterval takes its place while the acks would only say that all is well.
	idleInterval = time.Second
	// quietSlack lets such a datagram go in answer to one that comes, and save a timer.
	quietSlack = 150 * time.Millisecond
	// ackEvery keeps the datagrams that await an ack inside the window of 32.
	ackEvery = 20
	// repeatGap is before the first repeat, which makes up for a stray loss at little cost
	// in time. burstGap is before the next, which should outlast a burst of loss and still
	// come within catch-up time.
	repeatGap = 5 * time.Millisecond
	burstGap  = 30 * time.Millisecond
	// doubtAfter, on top of two round trips, outlasts the other side's slowest ack.
	doubtAfter = 2500 * time.Millisecond
)

// A Sender sends one side's datagrams.
type Sender struct {
	*netproto.Link
	// Addressed says that there is a UDP address to send to, and Dual that there is a
	// second connection. The caller keeps both up to date.
	Addressed, Dual bool
	// HandshakeRTT is the round trip of the session's hello, if the caller knows it.
	HandshakeRTT time.Duration

	without    Without
	udpWorks   bool
	doubted    time.Time // acks for UDP sent before this do not end the doubt
	unacked    time.Time // since when UDP has gone without an ack
	loss       lossMeter
	congestion congestionMeter
	urgent     bool // something should go now
	pending    bool // something should go within the interval
	toAck      int
	repeats    int           // copies still to send
	secondDue  bool          // one of them on the second connection
	gap        time.Duration // before the next
	lastSent   time.Time
	lastUDP    time.Time
}

// New returns a sender that doubts UDP until it has seen it work.
func New(link *netproto.Link, without Without) *Sender {
	return &Sender{Link: link, without: without}
}

// UDPWorks reports whether datagrams go by UDP alone.
func (s *Sender) UDPWorks() bool { return s.udpWorks && s.Addressed }

// EstimatedRTT is RTT, or HandshakeRTT until an ack has given a measure.
func (s *Sender) EstimatedRTT() time.Duration {
	if s.Measured() {
		return s.RTT()
	}
	return s.HandshakeRTT
}

// Doubt sends by TCP as well, until a later datagram is known to have arrived by UDP.
func (s *Sender) Doubt(now time.Time) {
	if s.udpWorks {
		s.udpWorks, s.doubted = false, now
	}
}

// Send queues an item. All but current state make a datagram due at once.
func (s *Sender) Send(now time.Time, policy netproto.Policy, m netproto.Message) {
	s.Queue(policy, m)
	if policy == netproto.CurrentState {
		s.pending = true
		return
	}
	s.urgent = true
	if policy == netproto.Quickest {
		s.repeats, s.secondDue, s.gap = s.copies(now)-1, s.Dual && !s.Busy(now), repeatGap
	}
}

// Receive opens a datagram that came by any path, and takes in its acks.
func (s *Sender) Receive(now time.Time, datagram []byte) (netproto.Received, error) {
	r, err := s.Link.Receive(now, datagram)
	if err != nil {
		return r, err
	}
	for _, fate := range r.Fates {
		if fate.Path == UDP {
			s.noteFate(now, fate)
		}
	}
	if r.RTT > 0 {
		s.noteRTT(now, r.RTT)
	}
	for _, item := range r.Items {
		if quality, ok := item.(*netproto.Quality); ok {
			s.loss.receiveReport(now, quality)
		}
	}
	s.toAck++
	s.pending = s.pending || len(r.Items) > 0
	s.urgent = s.urgent || r.Urgent || s.pending && s.toAck >= ackEvery
	return r, nil
}

func (s *Sender) noteFate(now time.Time, fate netproto.Fate) {
	if fate.Outcome == netproto.Delivered && !now.Add(-fate.Age).Before(s.doubted) {
		s.udpWorks, s.unacked = true, time.Time{}
	}
	// Blocked UDP is not loss: repeating would not help.
	if s.udpWorks && fate.Outcome != netproto.Unreported {
		report := s.loss.count(now, fate.Outcome == netproto.Dropped)
		if report != nil {
			s.Send(now, netproto.CurrentState, report)
		}
	}
}

// Flush emits the datagrams that are due.
func (s *Sender) Flush(now time.Time, emit func(netproto.Path, []byte)) {
	if !s.unacked.IsZero() && now.Sub(s.unacked) > doubtAfter+2*s.RTT() {
		s.Doubt(now)
	}
	since, resend := now.Sub(s.lastSent), s.nextResend()
	switch {
	case s.urgent || s.pending && since >= s.interval() || !resend.IsZero() && !now.Before(resend):
		if !s.UDPWorks() {
			emit(Tunnel, s.Pack(now, Tunnel))
		}
		s.emitUDP(now, emit)
	case s.repeating() && since >= s.gap:
		if s.secondDue {
			emit(Second, s.Pack(now, Second))
		}
		if s.repeats > 0 {
			s.emitUDP(now, emit)
		}
		s.repeats, s.secondDue, s.gap = s.repeats-1, false, burstGap
	default:
		return
	}
	s.urgent, s.pending, s.toAck, s.lastSent = false, false, 0, now
}

// emitUDP goes on while UDP is in doubt, as the probe that will end the doubt. On a congested
// link a rare one must do.
func (s *Sender) emitUDP(now time.Time, emit func(netproto.Path, []byte)) {
	if !s.Addressed || s.without.Has(NoUDP) {
		return
	}
	if !s.udpWorks && s.Congested(now) && now.Sub(s.lastUDP) < quietInterval {
		return
	}
	s.lastUDP = now
	if s.unacked.IsZero() {
		s.unacked = now
	}
	if s.udpWorks || s.Holds(netproto.Quickest) {
		emit(UDP, s.Pack(now, UDP))
	} else {
		emit(UDP, s.PackOnly(now, UDP, &netproto.Ping{}))
	}
}

// interval is the least time between datagrams that carry nothing urgent.
func (s *Sender) interval() time.Duration {
	if s.udpWorks && s.Gapless() && !s.Lossy(s.lastSent) && !s.Congested(s.lastSent) && !s.Holds(netproto.CurrentState) {
		return idleInterval
	}
	return quietInterval
}

// nextResend returns when a guaranteed item calls for a datagram of its own, or the zero time.
func (s *Sender) nextResend() time.Time {
	at, quiet := s.ResendAt(), s.lastSent.Add(quietInterval)
	if !at.IsZero() && at.Before(quiet) && s.Congested(s.lastSent) {
		return quiet
	}
	return at
}

func (s *Sender) repeating() bool {
	return (s.repeats > 0 || s.secondDue) && s.Holds(netproto.Quickest)
}

// Wake returns when to flush next if nothing else happens, or the zero time.
func (s *Sender) Wake() time.Time {
	wake := s.nextResend()
	if s.pending {
		wake = deadline.Earliest(wake, s.lastSent.Add(s.interval()+quietSlack))
	}
	if s.repeating() {
		wake = deadline.Earliest(wake, s.lastSent.Add(s.gap))
	}
	return wake
}

// Package courier decides when one side's datagrams go, by which path and how many times.
// Server and client use the same one: it keeps a clean link quiet, repeats under loss, and
// falls back to TCP when UDP is in doubt.
package courier

import (
	"time"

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
	// calmInterval takes its place while the acks would only say that all is well.
	calmInterval = time.Second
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

// A Courier sends one side's datagrams.
type Courier struct {
	*netproto.Link
	// Addressed says that there is a UDP address to send to, and Dual that there is a
	// second connection. The caller keeps both up to date.
	Addressed, Dual bool

	without   Without
	udpWorks  bool
	doubted   time.Time // an ack for UDP sent before this proves nothing
	unacked   time.Time // since when UDP has gone without an ack
	loss      lossMeter
	urgent    bool // something should go now
	owed      bool // something should go in time
	toAck     int
	repeats   int           // copies still to send
	secondDue bool          // one of them on the second connection
	gap       time.Duration // before the next
	lastSent  time.Time
}

// New returns a courier that doubts UDP until it has seen it work.
func New(link *netproto.Link, without Without) *Courier {
	return &Courier{Link: link, without: without}
}

// UDPWorks reports whether datagrams go by UDP alone.
func (c *Courier) UDPWorks() bool { return c.udpWorks && c.Addressed }

// Doubt sends by TCP as well, until a later datagram is known to have arrived by UDP.
func (c *Courier) Doubt(now time.Time) {
	if c.udpWorks {
		c.udpWorks, c.doubted = false, now
	}
}

// Send queues an item. All but current state make a datagram due at once.
func (c *Courier) Send(now time.Time, policy netproto.Policy, m netproto.Message) {
	c.Queue(policy, m)
	if policy == netproto.CurrentState {
		c.owed = true
		return
	}
	c.urgent = true
	if policy == netproto.Quickest {
		c.repeats, c.secondDue, c.gap = c.copies(now)-1, c.Dual && !c.Busy(now), repeatGap
	}
}

// Receive opens a datagram that came by any path, and learns from its acks.
func (c *Courier) Receive(now time.Time, datagram []byte) (netproto.Received, error) {
	r, err := c.Link.Receive(now, datagram)
	if err != nil {
		return r, err
	}
	for _, fate := range r.Fates {
		if fate.Path == UDP {
			c.learn(now, fate)
		}
	}
	for _, item := range r.Items {
		if quality, ok := item.(*netproto.Quality); ok {
			c.loss.hear(now, quality)
		}
	}
	c.toAck++
	c.owed = c.owed || len(r.Items) > 0
	c.urgent = c.urgent || r.Urgent || c.owed && c.toAck >= ackEvery
	return r, nil
}

func (c *Courier) learn(now time.Time, fate netproto.Fate) {
	if fate.Outcome == netproto.Delivered && !now.Add(-fate.Age).Before(c.doubted) {
		c.udpWorks, c.unacked = true, time.Time{}
	}
	// Blocked UDP is not loss: repeating would not help.
	if c.udpWorks && fate.Outcome != netproto.Unreported {
		if report := c.loss.count(now, fate.Outcome == netproto.Dropped); report != nil {
			c.Send(now, netproto.CurrentState, report)
		}
	}
}

// Flush emits the datagrams that are due.
func (c *Courier) Flush(now time.Time, emit func(netproto.Path, []byte)) {
	if !c.unacked.IsZero() && now.Sub(c.unacked) > doubtAfter+2*c.RTT() {
		c.Doubt(now)
	}
	since, resend := now.Sub(c.lastSent), c.ResendAt()
	switch {
	case c.urgent || c.owed && since >= c.interval() || !resend.IsZero() && !now.Before(resend):
		if !c.UDPWorks() {
			emit(Tunnel, c.Pack(now, Tunnel))
		}
		c.emitUDP(now, emit)
	case c.repeating() && since >= c.gap:
		if c.secondDue {
			emit(Second, c.Pack(now, Second))
		}
		if c.repeats > 0 {
			c.emitUDP(now, emit)
		}
		c.repeats, c.secondDue, c.gap = c.repeats-1, false, burstGap
	default:
		return
	}
	c.urgent, c.owed, c.toAck, c.lastSent = false, false, 0, now
}

// emitUDP goes on while UDP is in doubt, as the probe that will end the doubt.
func (c *Courier) emitUDP(now time.Time, emit func(netproto.Path, []byte)) {
	if !c.Addressed || c.without.Has(NoUDP) {
		return
	}
	if c.unacked.IsZero() {
		c.unacked = now
	}
	if c.udpWorks || c.Holds(netproto.Quickest) {
		emit(UDP, c.Pack(now, UDP))
	} else {
		emit(UDP, c.PackOnly(now, UDP, &netproto.Ping{}))
	}
}

// interval is the least time between datagrams that carry nothing urgent.
func (c *Courier) interval() time.Duration {
	if c.udpWorks && c.Gapless() && !c.Lossy(c.lastSent) && !c.Holds(netproto.CurrentState) {
		return calmInterval
	}
	return quietInterval
}

func (c *Courier) repeating() bool {
	return (c.repeats > 0 || c.secondDue) && c.Holds(netproto.Quickest)
}

// Wake returns when to flush next if nothing else happens, or the zero time.
func (c *Courier) Wake() time.Time {
	wake := c.ResendAt()
	if c.owed {
		wake = Earliest(wake, c.lastSent.Add(c.interval()+quietSlack))
	}
	if c.repeating() {
		wake = Earliest(wake, c.lastSent.Add(c.gap))
	}
	return wake
}

// Earliest returns the earlier of two times, where the zero time means never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

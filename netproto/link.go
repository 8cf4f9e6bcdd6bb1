package netproto

import (
	"encoding/binary"
	"errors"
	"time"
)

// ErrUnsigned is returned for a datagram that does not carry the session's MAC.
var ErrUnsigned = errors.New("a datagram has no valid MAC")

// ErrReplayed is returned for a datagram that has been received before, or is too old to tell.
var ErrReplayed = errors.New("a datagram is a duplicate")

// A Link is one side of a session's datagrams. It numbers and signs those that go, checks
// those that come, learns the fate of each from the acks, and delivers each item by its
// policy. When to send, and by what path, is the caller's choice.
type Link struct {
	session  SessionID
	side     Side
	key      Key
	origin   time.Time
	received window
	newestAt time.Duration // when received.newest came
	handled  window        // ids of guaranteed items
	queue    queue
	acks     ackTracker // last, so that the fields above share cache lines
}

// Received is the content of a valid datagram.
type Received struct {
	Items []Message
	// Newest is unset for a datagram that a later one overtook.
	Newest bool
	// Urgent is set when the sender will resend until it has an ack, so one should go soon.
	Urgent bool
	// Fates are those of this side's datagrams that its acks decided. They are valid until
	// the next call.
	Fates []Fate
	// RTT is the round trip that its acks measured, or 0 if they measured none. For a datagram
	// too old to be remembered, it is the least that it can have been.
	RTT time.Duration
}

// NewLink returns one side's link for a session.
func NewLink(now time.Time, side Side, session SessionID, key Key) *Link {
	return &Link{session: session, side: side, key: key, origin: now, acks: newAckTracker()}
}

// RTT returns the smoothed round trip. Until Measured it is a high guess, so that a slow
// link is not flooded with resends.
func (l *Link) RTT() time.Duration { return l.acks.rtt }

// Jitter returns the mean deviation of the round trip.
func (l *Link) Jitter() time.Duration { return l.acks.jitter }

// Measured reports whether an ack has given a round trip.
func (l *Link) Measured() bool { return l.acks.samples > 0 }

// Gapless reports whether the next ack would find none missing of all that it covers.
func (l *Link) Gapless() bool { return uint32(l.received.bits) == 1<<ackWindow-1 }

// Queue adds an item. It reports false when the queue is full.
func (l *Link) Queue(policy Policy, m Message) bool { return l.queue.add(policy, m) }

// Withdraw removes the queued items that are no longer wanted.
func (l *Link) Withdraw(unwanted func(Message) bool) { l.queue.withdraw(unwanted) }

// Holds reports whether an item of a policy has yet to be delivered.
func (l *Link) Holds(policy Policy) bool { return l.queue.holds(policy) }

// ResendAt returns when a guaranteed item is next due to go again, or the zero time.
func (l *Link) ResendAt() time.Time {
	if sent, ok := l.queue.oldestGuaranteed(); ok {
		return l.origin.Add(sent + l.resendAfter())
	}
	return time.Time{}
}

func (l *Link) resendAfter() time.Duration { return max(2*l.acks.rtt, minResend) }

// Pack returns the next datagram, filled with the items that are due. The path is the
// caller's own label, which comes back in the datagram's [Fate].
func (l *Link) Pack(now time.Time, path Path) []byte {
	at := now.Sub(l.origin)
	buf, seq := l.begin(at, path)
	return l.sign(l.queue.fill(buf, seq, at, l.resendAfter()))
}

// PackOnly returns a datagram with one unguaranteed item and nothing from the queue.
func (l *Link) PackOnly(now time.Time, path Path, m Message) []byte {
	buf, _ := l.begin(now.Sub(l.origin), path)
	return l.sign(appendItem(buf, 0, m))
}

func (l *Link) begin(at time.Duration, path Path) ([]byte, Seq) {
	h := header{
		session: l.session, seq: l.acks.send(at, path),
		ack: uint16(l.received.newest), ackBits: uint32(l.received.bits), held: at - l.newestAt,
	}
	return h.append(make([]byte, 0, 64)), h.seq
}

func (l *Link) sign(buf []byte) []byte {
	return binary.LittleEndian.AppendUint64(buf, l.key.mac(l.side, buf))
}

// Receive checks and opens a datagram. An error other than ErrUnsigned and ErrReplayed
// means that the session's own peer sent something malformed.
func (l *Link) Receive(now time.Time, datagram []byte) (r Received, err error) {
	if id, ok := SessionOf(datagram); !ok || id != l.session {
		return r, ErrUnsigned
	}
	signed, ok := l.key.open(1-l.side, datagram)
	if !ok {
		return r, ErrUnsigned
	}
	h, at := parseHeader(signed), now.Sub(l.origin)
	if !l.received.admit(uint32(h.seq)) {
		return r, ErrReplayed
	}
	r.Newest = uint32(h.seq) == l.received.newest
	if r.Newest {
		if at-l.newestAt > longSilence && l.Measured() {
			l.acks.staleBefore = l.newestAt + longSilence
		}
		l.newestAt = at
	}
	r.Fates, r.RTT = l.acks.readAcks(at, h)
	for _, fate := range r.Fates {
		l.queue.learn(fate)
	}
	for rest := signed[headerBytes:]; len(rest) > 0; {
		var id uint32
		var m Message
		if id, m, rest, err = parseItem(rest); err != nil {
			return Received{}, err
		}
		r.Urgent = r.Urgent || id != 0
		if m != nil && (id == 0 || l.handled.admit(id)) {
			r.Items = append(r.Items, m)
		}
	}
	return r, nil
}

package netproto

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"
)

// A Policy says how hard an item is tried. Datagrams are filled in this order. The fifth
// policy, guaranteed and ordered, is TCP.
type Policy uint8

const (
	// Quickest items go in every datagram until one of those is acknowledged.
	Quickest Policy = iota
	// CurrentState items replace an older one of their kind, and go again only when lost.
	CurrentState
	// Guaranteed items go again after twice the round trip, and are handled once, in any order.
	Guaranteed
	// Unguaranteed items go once.
	Unguaranteed
)

const (
	// maxQueued is above the most mirrored frames with everything else at once.
	maxQueued = 128
	// maxGuaranteedSpan keeps the ids in flight within the window that the receiver remembers.
	maxGuaranteedSpan = 64
	// minResend stops a link with no delay from resending before an ack can be made.
	minResend = 30 * time.Millisecond
	// idFollows is the top bit of an item's length.
	idFollows = 1 << 15
)

type queue struct {
	items  []item // by policy, then oldest first
	lastID uint32
}

type item struct {
	policy  Policy
	message Message
	id      uint32 // of a guaranteed item
	// Each datagram from first to last carried it. They are 0 when it is waiting to go.
	first, last Seq
	sentAt      time.Duration
}

func (q *queue) add(policy Policy, m Message) bool {
	if policy == CurrentState {
		q.withdraw(func(old Message) bool { return old.kind() == m.kind() })
	}
	if len(q.items) >= maxQueued {
		return false
	}
	next := item{policy: policy, message: m}
	if policy == Guaranteed {
		if slices.ContainsFunc(q.items, func(it item) bool { return it.id != 0 && q.lastID+1-it.id >= maxGuaranteedSpan }) {
			return false
		}
		q.lastID++
		next.id = q.lastID
	}
	at := len(q.items)
	for at > 0 && q.items[at-1].policy > policy {
		at--
	}
	q.items = slices.Insert(q.items, at, next)
	return true
}

func (q *queue) withdraw(unwanted func(Message) bool) {
	q.items = slices.DeleteFunc(q.items, func(it item) bool { return unwanted(it.message) })
}

func (q *queue) holds(policy Policy) bool {
	return slices.ContainsFunc(q.items, func(it item) bool { return it.policy == policy })
}

func (q *queue) oldestGuaranteed() (sentAt time.Duration, found bool) {
	for _, it := range q.items {
		if it.policy == Guaranteed && (!found || it.sentAt < sentAt) {
			sentAt, found = it.sentAt, true
		}
	}
	return sentAt, found
}

func (it *item) due(seq Seq, at, resendAfter time.Duration) bool {
	switch {
	case it.last == 0 || it.policy == Quickest:
		return true
	case it.policy == Guaranteed:
		return at-it.sentAt >= resendAfter
	}
	return seq-it.last >= tracked // its datagram is forgotten, and will have no fate
}

// fill appends the items that are due and fit.
func (q *queue) fill(buf []byte, seq Seq, at, resendAfter time.Duration) []byte {
	kept := q.items[:0]
	for _, it := range q.items {
		if !it.due(seq, at, resendAfter) {
			kept = append(kept, it)
			continue
		}
		longer := appendItem(buf, it.id, it.message)
		if len(longer)-len(buf) > MaxDatagram-headerBytes-macBytes {
			continue // no datagram could hold it
		}
		it.sentAt = at
		if len(longer) <= MaxDatagram-macBytes {
			buf = longer
			if it.policy == Unguaranteed {
				continue
			}
			if it.last == 0 || it.last != seq-1 {
				it.first = seq
			}
			it.last = seq
		}
		kept = append(kept, it)
	}
	clear(q.items[len(kept):])
	q.items = kept
	return buf
}

func (q *queue) learn(fate Fate) {
	if fate.Outcome == Delivered {
		q.items = slices.DeleteFunc(q.items, func(it item) bool { return it.first <= fate.Seq && fate.Seq <= it.last })
		return
	}
	for i := range q.items {
		if it := &q.items[i]; it.policy == CurrentState && it.last == fate.Seq {
			it.first, it.last = 0, 0
		}
	}
}

// appendItem leaves out a message that cannot be encoded.
func appendItem(buf []byte, id uint32, m Message) []byte {
	head, flag := append(buf, 0, 0), 0
	if id != 0 {
		head, flag = binary.BigEndian.AppendUint32(head, id), idFollows
	}
	whole, err := appendBody(head, m)
	if err != nil {
		return buf
	}
	binary.BigEndian.PutUint16(whole[len(buf):], uint16(flag|(len(whole)-len(head))))
	return whole
}

var errItem = errors.New("an item runs past the end of its datagram")

func parseItem(data []byte) (id uint32, m Message, rest []byte, err error) {
	if len(data) < 2 {
		return 0, nil, nil, errItem
	}
	length, data := int(binary.BigEndian.Uint16(data)), data[2:]
	if length&idFollows != 0 {
		if len(data) < 4 {
			return 0, nil, nil, errItem
		}
		id, data, length = binary.BigEndian.Uint32(data), data[4:], length&^idFollows
	}
	if length > len(data) {
		return 0, nil, nil, errItem
	}
	m, err = Parse(data[:length])
	return id, m, data[length:], err
}

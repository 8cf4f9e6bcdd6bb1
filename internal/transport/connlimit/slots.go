package connlimit

import (
	"container/list"
	"errors"
	"io"
	"net/netip"
	"time"
)

// The errors of [Slots.Check].
var (
	ErrFull        = errors.New("every slot is taken")
	ErrAddressFull = errors.New("the address has its limit of slots")
)

// Slots limits open connections, in total and by [Network]. The limits may be changed at any time.
type Slots struct {
	Total, PerAddress int
	// EvictAfter, if set, is the age at which a connection loses its slot to a new one that needs
	// it. It suits handshakes, where silent connections could otherwise keep players out.
	EvictAfter time.Duration

	taken     list.List // of *Slot, oldest first
	byNetwork map[netip.Prefix]int
}

// A Slot is held by one connection.
type Slot struct {
	conn    io.Closer
	network netip.Prefix
	since   time.Time
	element *list.Element // nil once released
}

// Len returns the number of slots that are taken.
func (s *Slots) Len() int { return s.taken.Len() }

// Available reports whether a slot is free, or can be freed by eviction.
func (s *Slots) Available(now time.Time) bool {
	return s.Len() < s.Total || s.EvictAfter > 0 && now.Sub(s.oldest().since) >= s.EvictAfter
}

// Check returns the limit that a new connection from addr would break, or nil.
func (s *Slots) Check(now time.Time, addr netip.Addr) error {
	switch {
	case !Exempt(addr) && s.byNetwork[Network(addr)] >= s.PerAddress:
		return ErrAddressFull
	case !s.Available(now):
		return ErrFull
	}
	return nil
}

// Take gives a slot to a connection that has passed Check. If none was free, it also returns
// the oldest connection, which has lost its slot and which the caller must close.
func (s *Slots) Take(now time.Time, addr netip.Addr, conn io.Closer) (slot *Slot, evicted io.Closer) {
	if s.Len() >= s.Total {
		evicted = s.oldest().conn
		s.Release(s.oldest())
	}
	if s.byNetwork == nil {
		s.byNetwork = map[netip.Prefix]int{}
	}
	slot = &Slot{conn: conn, network: Network(addr), since: now}
	slot.element = s.taken.PushBack(slot)
	s.byNetwork[slot.network]++
	return slot, evicted
}

// Release frees a slot. It does nothing to one that was already released or evicted.
func (s *Slots) Release(slot *Slot) {
	if slot.element == nil {
		return
	}
	s.taken.Remove(slot.element)
	slot.element = nil
	s.byNetwork[slot.network]--
	if s.byNetwork[slot.network] == 0 {
		delete(s.byNetwork, slot.network)
	}
}

func (s *Slots) oldest() *Slot { return s.taken.Front().Value.(*Slot) }

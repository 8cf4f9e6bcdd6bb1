// Package connlimit counts what each client address uses of a server, so that one address
// cannot use all of it.
//
// [Slots] limits how many connections are open, [Bucket] limits a rate, and [Table] keeps
// any other state by address. The package is pure: callers pass the time and do the locking.
package connlimit

import (
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"
)

// Network returns the addresses that count as one with addr: itself in IPv4, and in IPv6 its
// /64, which is what one household is given.
func Network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	network, _ := addr.Prefix(min(addr.BitLen(), 64)) // the length is in range
	return network
}

// Exempt reports whether per-address limits do not apply: addr is loopback, or the caller
// is in this process and has no address.
func Exempt(addr netip.Addr) bool { return !addr.IsValid() || addr.IsLoopback() }

// A Table keeps one T for each [Network]. The zero value is empty.
type Table[T any] struct {
	entries map[netip.Prefix]*T
	sweepAt int
}

// Get returns the entry for addr, which is a zero T at first. Each time the table has doubled,
// it drops the entries for which idle is true, so its size follows the addresses in use.
func (t *Table[T]) Get(now time.Time, addr netip.Addr, idle func(*T, time.Time) bool) *T {
	network := Network(addr)
	if entry := t.entries[network]; entry != nil {
		return entry
	}
	if t.entries == nil {
		t.entries = map[netip.Prefix]*T{}
	}
	if len(t.entries) >= t.sweepAt {
		maps.DeleteFunc(t.entries, func(_ netip.Prefix, entry *T) bool { return idle(entry, now) })
		t.sweepAt = 2*len(t.entries) + 64
	}
	t.entries[network] = new(T)
	return t.entries[network]
}

// Len returns the number of entries.
func (t *Table[T]) Len() int { return len(t.entries) }

// A Bucket is a token bucket whose rate is given at each use, so that a reloaded
// configuration applies at once. The zero value is full.
type Bucket struct{ limiter rate.Limiter }

// Limiter returns the bucket set to gain n tokens in each period, and to hold at most
// the tokens of so many periods. A bucket whose size changes starts full.
func (b *Bucket) Limiter(n int, period time.Duration, periods int) *rate.Limiter {
	if b.limiter.Burst() != n*periods {
		b.limiter = *rate.NewLimiter(rate.Limit(float64(n)/period.Seconds()), n*periods)
	}
	return &b.limiter
}

// Full reports whether the bucket has regained every token that was taken.
func (b *Bucket) Full(now time.Time) bool {
	return b.limiter.TokensAt(now) >= float64(b.limiter.Burst())
}

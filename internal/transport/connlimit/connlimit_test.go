package connlimit

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	ip    = netip.MustParseAddr
)

func TestANetworkIsAnIPv4AddressOrAnIPv6Slash64(t *testing.T) {
	assert.Equal(t, "192.0.2.1/32", Network(ip("192.0.2.1")).String())
	assert.Equal(t, "192.0.2.1/32", Network(ip("::ffff:192.0.2.1")).String())
	assert.Equal(t, "fe80::/64", Network(ip("fe80::1%eth0")).String())
}

func TestSlotsCountByNetworkAndExemptLoopback(t *testing.T) {
	s := Slots{Total: 5, PerAddress: 1}
	first, _ := s.Take(start, ip("192.0.2.1"), nil)
	assert.Equal(t, ErrAddressFull, s.Check(start, ip("192.0.2.1")))
	s.Release(first)
	s.Release(first)
	assert.Empty(t, s.byNetwork)
	for _, addr := range []netip.Addr{ip("192.0.2.1"), ip("2001:db8::1"), ip("::1"), ip("::1"), {}} {
		require.NoError(t, s.Check(start, addr), addr)
		s.Take(start, addr, nil)
	}
	assert.Equal(t, ErrAddressFull, s.Check(start, ip("2001:db8::2")))
	assert.Equal(t, ErrFull, s.Check(start.Add(time.Hour), ip("::1")), "nothing is evicted unless EvictAfter is set")
}

func TestTheOldestSlotIsEvictedOnceItIsOldEnough(t *testing.T) {
	s, conn := Slots{Total: 1, PerAddress: 1, EvictAfter: time.Second}, new(net.TCPConn)
	oldest, _ := s.Take(start, ip("192.0.2.1"), conn)
	assert.Equal(t, ErrFull, s.Check(start.Add(time.Second-1), ip("192.0.2.2")))
	require.NoError(t, s.Check(start.Add(time.Second), ip("192.0.2.2")))
	_, evicted := s.Take(start.Add(time.Second), ip("192.0.2.2"), nil)
	assert.Same(t, conn, evicted)
	s.Release(oldest)
	assert.Equal(t, 1, s.Len())
}

func TestABucketRefillsAndStartsFullWhenResized(t *testing.T) {
	var b Bucket
	assert.True(t, b.Full(start))
	assert.True(t, b.Limiter(2, time.Minute, 3).AllowN(start, 6))
	assert.False(t, b.Limiter(2, time.Minute, 3).AllowN(start, 1))
	assert.False(t, b.Full(start.Add(2*time.Minute)))
	assert.True(t, b.Full(start.Add(3*time.Minute)))
	assert.True(t, b.Limiter(1, time.Minute, 3).AllowN(start, 3))
}

func TestATableDropsOnlyIdleEntries(t *testing.T) {
	var table Table[int]
	idle := func(n *int, _ time.Time) bool { return *n == 0 }
	*table.Get(start, ip("2001:db8::1"), idle) = 7
	for i := range 5000 {
		table.Get(start, ip(fmt.Sprintf("2001:db8:1:%x::1", i)), idle)
	}
	assert.Less(t, table.Len(), 100)
	assert.Equal(t, 7, *table.Get(start, ip("2001:db8::2"), idle))
}

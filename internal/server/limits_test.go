package server

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An endless connection always has more to read.
type endless struct{ net.Conn }

func (endless) Read(into []byte) (int, error) { return len(into), nil }
func (endless) Close() error                  { return nil }

func newLimiter(limits Limits) (l *connLimiter, admit func(addr string) *limitedConn, now *time.Time) {
	l, now = new(connLimiter), new(time.Now())
	l.setLimits(limits)
	return l, func(addr string) *limitedConn {
		c, _ := l.admit(*now, endless{}, netip.MustParseAddr(addr))
		return c
	}, now
}

func TestTheLimitsAdmitAPartyOf64WithThreeConnectionsEach(t *testing.T) {
	_, admit, _ := newLimiter(Limits{})
	for range 3 * 64 {
		require.NotNil(t, admit("203.0.113.7"))
	}
	assert.Nil(t, admit("203.0.113.7"))
	for range 1000 {
		require.NotNil(t, admit("127.0.0.1"))
	}
}

func TestConnectionsAreCountedByAddressAndInAll(t *testing.T) {
	l, admit, _ := newLimiter(Limits{Connections: 3, ConnectionsPerAddress: 2})
	first := admit("2001:db8::1")
	first.handshakeDone()
	assert.NotNil(t, admit("2001:db8::2"))
	assert.Nil(t, admit("2001:db8::3"), "the same /64")
	assert.NotNil(t, admit("2001:db8:1::1"))
	assert.Nil(t, admit("127.0.0.1"))
	require.NoError(t, first.Close())
	require.NoError(t, first.Close())
	assert.NotNil(t, admit("2001:db8::3"))
	open, handshakes, refused := l.counts()
	assert.Equal(t, []int{3, 3, 2}, []int{open, handshakes, int(refused)})
}

func TestAStalledHandshakeIsEvictedForANewOne(t *testing.T) {
	l, admit, now := newLimiter(Limits{Handshakes: 2})
	oldest, _ := admit("192.0.2.1"), admit("192.0.2.2")
	assert.False(t, l.ready(now.Add(stalledAfter/2)))
	*now = now.Add(stalledAfter)
	require.True(t, l.ready(*now))
	admitted, evicted := l.admit(*now, endless{}, netip.MustParseAddr("192.0.2.3"))
	assert.NotNil(t, admitted)
	assert.Same(t, oldest, evicted)
	require.NoError(t, evicted.Close())
	open, handshakes, refused := l.counts()
	assert.Equal(t, []int{2, 2, 1}, []int{open, handshakes, int(refused)}, "the second keeps its slots")
}

func TestAnAddressHasALimitOfHandshakesAndOfTheirLength(t *testing.T) {
	l, admit, now := newLimiter(Limits{HandshakesPerAddress: 5})
	for range 5 {
		p := admit("192.0.2.1")
		n, err := io.Copy(io.Discard, p)
		assert.ErrorIs(t, err, errLongHandshake)
		assert.EqualValues(t, handshakeBytes, n)
		require.NoError(t, p.Close())
	}
	assert.Nil(t, admit("192.0.2.1"))
	for i := range 5000 {
		*now = now.Add(10 * time.Millisecond)
		require.NoError(t, admit(fmt.Sprintf("2001:db8:%x::1", i)).Close())
	}
	assert.Less(t, l.addrRates.Len(), 200, "addresses that have gone are forgotten")
}

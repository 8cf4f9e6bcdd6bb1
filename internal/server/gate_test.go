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

func newGate(l Limits) (g *gate, admit func(addr string) *pass, now *time.Time) {
	g, now = &gate{sites: map[netip.Prefix]*site{}}, new(time.Now())
	g.setLimits(l)
	return g, func(addr string) *pass { return g.admit(*now, endless{}, netip.MustParseAddr(addr)) }, now
}

func TestTheGateLetsInAPartyOf64WithThreeConnectionsEach(t *testing.T) {
	_, admit, _ := newGate(Limits{})
	for range 3 * 64 {
		require.NotNil(t, admit("203.0.113.7"))
	}
	assert.Nil(t, admit("203.0.113.7"))
	for range 1000 {
		require.NotNil(t, admit("127.0.0.1"))
	}
}

func TestConnectionsAreCountedByAddressAndInAll(t *testing.T) {
	g, admit, _ := newGate(Limits{Connections: 3, ConnectionsPerAddress: 2})
	first := admit("2001:db8::1")
	first.shaken()
	assert.NotNil(t, admit("2001:db8::2"))
	assert.Nil(t, admit("2001:db8::3"), "the same /64")
	assert.NotNil(t, admit("2001:db8:1::1"))
	assert.Nil(t, admit("127.0.0.1"))
	require.NoError(t, first.Close())
	require.NoError(t, first.Close())
	assert.NotNil(t, admit("2001:db8::3"))
	open, shaking, refused := g.census()
	assert.Equal(t, []int{3, 3, 2}, []int{open, shaking, int(refused)})
}

func TestAStalledHandshakeGivesWayToANewcomer(t *testing.T) {
	g, admit, now := newGate(Limits{Handshakes: 2})
	oldest, second := admit("192.0.2.1"), admit("192.0.2.2")
	assert.False(t, g.ready(now.Add(stalledAfter/2)))
	*now = now.Add(stalledAfter)
	require.True(t, g.ready(*now))
	assert.NotNil(t, admit("192.0.2.3"))
	assert.True(t, oldest.closed)
	assert.False(t, second.closed)
}

func TestAnAddressCannotShakeHandsWithoutEnd(t *testing.T) {
	g, admit, now := newGate(Limits{HandshakesPerAddress: 5})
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
	assert.Less(t, len(g.sites), 200, "addresses that have gone are forgotten")
}

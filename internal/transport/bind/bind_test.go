package bind

import (
	"errors"
	"net"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/transport/udp"
)

func TestAnyPortIsFoundBeyondAReservedRange(t *testing.T) {
	var asked []int
	listener, socket, err := both("127.0.0.1", "0", func(address string) (*udp.Socket, error) {
		asked = append(asked, int(netip.MustParseAddrPort(address).Port()))
		if distance := asked[len(asked)-1] - asked[0]; max(distance, -distance) < 1000 {
			return nil, &net.OpError{Err: windowsReserved}
		}
		return udp.Listen(address)
	})
	require.NoError(t, err)
	assert.Equal(t, listener.Addr().String(), socket.Addr().String())
	assert.Greater(t, len(asked), 1)
	assert.NoError(t, errors.Join(listener.Close(), socket.Close()))
}

func TestAPortThatIsNamedIsNotSwapped(t *testing.T) {
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = taken.Close() }()
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	_, _, err = Both("127.0.0.1", port)
	assert.True(t, InUse(err), err)

	defer func(was bool) { overlaps = was }(overlaps)
	overlaps = true
	for _, host := range []string{"", "::", "0.0.0.0"} {
		assert.True(t, InUse(probeIPv4("tcp4", net.JoinHostPort(host, port))), host)
	}
	assert.NoError(t, probeIPv4("tcp4", net.JoinHostPort("::1", port)))
}

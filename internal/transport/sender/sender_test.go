package sender

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/netproto"
)

// The sender's part in play is tested in internal/lab/sim.

func TestAnAckWithNoEchoLeavesTheTunnelInUse(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	server := New(netproto.NewLink(now, netproto.ServerSide, 1, netproto.Key{}), 0)
	client := netproto.NewLink(now, netproto.ClientSide, 1, netproto.Key{})
	_, err := client.Receive(now, server.PackOnly(now, UDP, &netproto.Challenge{}))
	require.NoError(t, err)
	_, err = server.Receive(now, client.Pack(now, UDP))
	require.NoError(t, err)

	now = now.Add(time.Second)
	server.Send(now, netproto.Guaranteed, &netproto.Late{})
	var paths []netproto.Path
	server.Flush(now, func(path netproto.Path, _ []byte) { paths = append(paths, path) })
	assert.Equal(t, []netproto.Path{Tunnel}, paths)
	assert.True(t, server.Wake().After(now), "nothing is left due")
}

func FuzzWithout(f *testing.F) {
	f.Add("udp, dual-tcp")
	f.Fuzz(func(t *testing.T, list string) {
		var w, again Without
		if w.UnmarshalText([]byte(list)) == nil {
			require.NoError(t, again.UnmarshalText([]byte(w.String())))
			assert.Equal(t, w, again)
		}
	})
}

func TestAcksAreRareUntilADatagramGoesMissing(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	server := New(netproto.NewLink(now, netproto.ServerSide, 1, netproto.Key{}), 0)
	client := netproto.NewLink(now, netproto.ClientSide, 1, netproto.Key{})
	server.Addressed = true
	acksIn := func(ticks, loseEvery int) (acks int) {
		for i := 1; i <= ticks; i++ {
			now = now.Add(100 * time.Millisecond)
			move := client.PackOnly(now, UDP, &netproto.Moves{})
			if i%loseEvery != 0 {
				_, err := server.Receive(now, move)
				require.NoError(t, err)
			}
			server.Flush(now, func(_ netproto.Path, data []byte) {
				_, err := client.Receive(now, data)
				require.NoError(t, err)
				acks++
			})
			wake := server.Wake()
			require.True(t, wake.IsZero() || wake.After(now), "nothing is left due")
		}
		return acks
	}
	acksIn(50, 99)
	assert.Equal(t, 5, acksIn(50, 99))
	assert.InDelta(t, 10, acksIn(50, 7), 1)
}

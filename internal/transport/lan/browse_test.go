package lan

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// The browser's one network is 127.0.0.1/32, so its queries are plain datagrams to loopback.
func TestABrowserFindsAServerOnceItsLinkIsUp(t *testing.T) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	var server sync.WaitGroup
	defer server.Wait()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	server.Go(func() {
		respond(ctx, []*net.UDPConn{conn}, netip.MustParseAddrPort("[::]:4000"), func() Game {
			return Game{Name: "Ada's game", Mode: "arena", Players: 3}
		})
	})

	var up networks
	listNetworks := func() (networks, error) {
		defer func() { up = networks{lo.at("127.0.0.1/32")} }()
		return up, nil
	}
	var found Game
	require.NoError(t, newBrowser(listNetworks, uint16(conn.LocalAddr().(*net.UDPAddr).Port)).run(ctx, 0, func(games []Game) {
		if len(games) == 1 {
			found = games[0]
			cancel()
		}
	}))
	assert.Positive(t, found.Ping)
	assert.Equal(t, Game{"Ada's game", "arena", "127.0.0.1:4000", 3, found.Ping}, found)
}

func TestNothingFoundIsSaidOnceWithinASecond(t *testing.T) {
	for _, rounds := range []int{firstRounds, 20} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			var updates []time.Duration
			unplugged := func() (networks, error) { return nil, nil }
			require.NoError(t, newBrowser(unplugged, 1).run(t.Context(), rounds, func(games []Game) {
				assert.Equal(t, []Game{}, games)
				updates = append(updates, time.Since(began))
			}))
			assert.Equal(t, []time.Duration{700 * time.Millisecond}, updates)
		})
	}
}

func TestAMachineThatHidesItsLinksIsAnError(t *testing.T) {
	denied := errors.New("denied")
	assert.Equal(t, denied, newBrowser(func() (networks, error) { return nil, denied }, 1).run(t.Context(), 0, nil))
}

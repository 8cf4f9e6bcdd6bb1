package server_test

import (
	"crypto/tls"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

var hello = netproto.Append(nil, &netproto.Hello{Version: netproto.Version})

func dial(t *testing.T, network string, s *server.Server) net.Conn {
	t.Helper()
	conn, err := net.Dial(network, s.Addr().String())
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(testTimeout)))
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// say sends bytes on a new private connection.
func say(t *testing.T, s *server.Server, data []byte) net.Conn {
	t.Helper()
	conn := tls.Client(dial(t, "tcp", s), trust.ClientConfig(nil, func(trust.Fingerprint) error { return nil }))
	_, err := conn.Write(data)
	require.NoError(t, err)
	return conn
}

func byeCode(t *testing.T, conn net.Conn) lobby.Code {
	t.Helper()
	for {
		body, err := netproto.Read(conn, 1<<16)
		require.NoError(t, err)
		m, _ := netproto.Parse(body)
		if bye, ok := m.(*netproto.Bye); ok {
			return bye.Code
		}
	}
}

func TestJunkTrafficLeavesAGameAlone(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{Limits: access.Limits{Players: 20}})
	ada := connect(t, client.Options{Address: s.Addr().String(), Bot: bots.New(bots.Easy, bots.Options{})})
	ada.Send(&player.Join{Room: "arena"})
	await(t, ada, "play", func(v player.View) bool { return v.Link.Ticks > 0 })

	junk, random := dial(t, "udp", s), rand.NewChaCha8([32]byte{})
	for i := range 2000 {
		data := make([]byte, i%1500)
		_, _ = random.Read(data)
		_, _ = junk.Write(data)
	}
	for range 100 {
		dial(t, "tcp", s) // and say nothing
	}
	plain := dial(t, "tcp", s)
	_, _ = plain.Write([]byte("GET / HTTP/1.0\r\n\r\n"))
	_, _ = io.Copy(io.Discard, plain)

	assert.Equal(t, lobby.Malformed, byeCode(t, say(t, s, []byte{0xff, 0xff, 1})), "oversized")
	assert.Equal(t, lobby.Malformed, byeCode(t, say(t, s, []byte{0, 0})), "empty")
	assert.Equal(t, lobby.OutOfOrder, byeCode(t, say(t, s, netproto.Append(nil, &netproto.Leave{}))))
	var again []byte
	for range 20_000 {
		again = netproto.Append(again, &netproto.KeepAlive{})
	}
	assert.Equal(t, lobby.TooFast, byeCode(t, say(t, s, append(hello[:len(hello):len(hello)], again...))))

	join := netproto.Append(hello[:len(hello):len(hello)], &netproto.Join{Room: "arena", Party: lobby.Party{Watch: true}})
	for range 60 {
		say(t, s, join) // and never read
	}
	require.Eventually(t, func() bool { return s.Status().Sessions == 20 }, testTimeout, time.Millisecond)
	assert.Equal(t, lobby.ServerFull, byeCode(t, say(t, s, join)))

	before := ada.Report().Ticks
	v := await(t, ada, "more play", func(v player.View) bool { return v.Link.Ticks > before+20 })
	assert.Equal(t, "arena", v.Room.Name)
	assert.Zero(t, ada.Report().Desyncs)
	status := s.Status()
	assert.Positive(t, status.JunkDatagrams)
	assert.Zero(t, status.RoomFailures)
	assert.LessOrEqual(t, status.Sessions, 20)
}

func TestAClientThatNeverReadsLosesOnlyItsConnection(t *testing.T) {
	t.Parallel()
	s := start(t, "127.0.0.1:0", host.Options{})
	ours, theirs := net.Pipe()
	s.Attach(theirs, host.Caller{})
	_, err := ours.Write(hello)
	require.NoError(t, err)
	line := strings.Repeat("x", 400)
	require.Eventually(t, func() bool {
		s.WithHost(func(now time.Time, h *host.Host) {
			for range 500 {
				h.Announce(now, line)
			}
		})
		return s.Status().Backlogs == 1
	}, testTimeout, time.Millisecond)
	connect(t, client.Options{Address: s.Addr().String()})
}

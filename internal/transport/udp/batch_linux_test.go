package udp

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRepliesLeaveFromTheAddressThatWasAsked(t *testing.T) {
	s, client := pair(t, newBackend, ":0", "127.0.0.2")
	packet := ask(t, s, client, []byte("second address"))
	assert.Equal(t, "127.0.0.2", packet.Route.Local.String())
	s.Write([]Packet{packet})
	assert.Equal(t, "second address", string(receive(t, client)))
}

// A host without IPv6 gives Listen a socket for IPv4 alone.
func TestRepliesLeaveFromThatAddressWithoutIPv6(t *testing.T) {
	conn, err := net.ListenUDP("udp4", nil)
	require.NoError(t, err)
	s, err := newSocket(conn, newBackend)
	require.NoError(t, err)
	defer func() { _ = s.Close() }()
	client, err := net.DialUDP("udp", nil, &net.UDPAddr{IP: net.IPv4(127, 0, 0, 2), Port: int(s.Addr().Port())})
	require.NoError(t, err)
	defer func() { _ = client.Close() }()
	require.NoError(t, client.SetDeadline(time.Now().Add(testTimeout)))
	s.Write([]Packet{ask(t, s, client, []byte("second address"))})
	assert.Equal(t, "second address", string(receive(t, client)))
}

func TestLinkLocalRoutesKeepTheirInterface(t *testing.T) {
	route := Route{netip.MustParseAddrPort("[fe80::2%312]:4000"), netip.MustParseAddr("fe80::1%312")}
	var m message
	var e msgData
	require.True(t, m.setPacket(&e, Packet{Route: route}, true))
	assert.EqualValues(t, 312, e.remote.Scope_id)
	assert.EqualValues(t, 312, e.local.info.Ifindex)
	assert.Equal(t, route, e.route(true))
	assert.Zero(t, testing.AllocsPerRun(100, func() { m.setPacket(&e, Packet{Route: e.route(true)}, true) }))
	assert.Equal(t, "fe80::1%312", route.Local.String())
}

// BenchmarkRead times only the reading of a burst of moves that is already waiting.
func BenchmarkRead(b *testing.B) {
	const burst = 128
	run := func(name string, open maker) {
		b.Run(name, func(b *testing.B) {
			s, client := pair(b, open, ":0", "127.0.0.1")
			move := make([]byte, 30)
			var reading time.Duration
			for b.Loop() {
				for range burst {
					_, _ = client.Write(move)
				}
				start := time.Now()
				for n := 0; n < burst; {
					packets, err := s.Read()
					if err != nil {
						b.Fatal(err)
					}
					n += len(packets)
				}
				reading += time.Since(start)
			}
			b.ReportMetric(float64(reading.Nanoseconds())/float64(b.N*burst), "ns/datagram")
		})
	}
	run("portable", newPortable)
	for _, size := range []int{1, 8, 32, batchSize} {
		run(fmt.Sprint("batch=", size), func(conn *net.UDPConn) (backend, error) { return newBatched(conn, size) })
	}
}

func TestAReadTellsWhatItLeft(t *testing.T) {
	s, client := pair(t, func(conn *net.UDPConn) (backend, error) { return newBatched(conn, 4) }, ":0", "127.0.0.1")
	burst := func() {
		for _, size := range []int{MaxDatagram + 1, 1, 1, 1, 1, 1, 1, 1, 1} {
			_, err := client.Write(make([]byte, size))
			require.NoError(t, err)
		}
	}
	read := func() (left []Backlog) {
		for range 3 {
			_, err := s.Read()
			require.NoError(t, err)
			left = append(left, s.Backlog())
		}
		return left
	}
	burst()
	assert.Equal(t, []Backlog{Lasting, Lasting, Drained}, read())

	b := s.io.(*batched)
	require.NoError(t, b.poller.raw.Control(func(epoll uintptr) { assert.False(t, b.receive(epoll), "a read would wait") }))
	burst()
	assert.Equal(t, []Backlog{Begun, Lasting, Drained}, read())
}

package udp

import (
	"bytes"
	"net"
	"net/netip"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// testTimeout only ends a test that would otherwise hang.
const testTimeout = time.Minute

type maker = func(*net.UDPConn) (backend, error)

// pair returns a socket and a client that takes datagrams only from host.
func pair(t testing.TB, open maker, bind, host string) (*Socket, *net.UDPConn) {
	s, err := listen(bind, open)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	giveUp := time.AfterFunc(testTimeout, func() { _ = s.Close() })
	t.Cleanup(func() { giveUp.Stop() })
	to := netip.AddrPortFrom(netip.MustParseAddr(host), s.Addr().Port())
	client, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(to))
	if err != nil && to.Addr().Is6() {
		t.Skip("no IPv6 here: ", err)
	}
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	require.NoError(t, client.SetDeadline(time.Now().Add(testTimeout)))
	return s, client
}

func eachBackend(t *testing.T, test func(*testing.T, maker)) {
	t.Run("best", func(t *testing.T) { test(t, newBackend) })
	t.Run("portable", func(t *testing.T) { test(t, newPortable) })
}

// ask sends data and returns the one packet that the socket reads.
func ask(t *testing.T, s *Socket, client *net.UDPConn, data []byte) Packet {
	_, err := client.Write(data)
	require.NoError(t, err)
	packets, err := s.Read()
	require.NoError(t, err)
	require.Len(t, packets, 1)
	require.Equal(t, data, packets[0].Data)
	return packets[0]
}

func receive(t *testing.T, client *net.UDPConn) []byte {
	buffer := make([]byte, largestUDP)
	n, err := client.Read(buffer)
	require.NoError(t, err)
	return buffer[:n]
}

func TestBothFamiliesAreAnswered(t *testing.T) {
	eachBackend(t, func(t *testing.T, open maker) {
		for _, c := range [][2]string{{":0", "127.0.0.1"}, {"127.0.0.1:0", "127.0.0.1"}, {":0", "::1"}} {
			t.Run(c[0]+" from "+c[1], func(t *testing.T) {
				s, client := pair(t, open, c[0], c[1])
				route := ask(t, s, client, []byte("ping")).Route
				assert.Equal(t, client.LocalAddr().String(), route.Remote.String())
				assert.Equal(t, route, ask(t, s, client, []byte{}).Route)
				s.Write([]Packet{{route, []byte("pong")}, {Route{Remote: route.Remote}, []byte("any source")}})
				assert.Equal(t, "pong", string(receive(t, client)))
				assert.Equal(t, "any source", string(receive(t, client)))
			})
		}
	})
}

func TestOversizeDatagramsAreDropped(t *testing.T) {
	eachBackend(t, func(t *testing.T, open maker) {
		s, client := pair(t, open, "127.0.0.1:0", "127.0.0.1")
		for _, size := range []int{MaxDatagram + 1, 8000} {
			_, err := client.Write(make([]byte, size))
			require.NoError(t, err)
		}
		ask(t, s, client, bytes.Repeat([]byte{1}, MaxDatagram))
	})
}

func TestAFailedSendStopsNoOther(t *testing.T) {
	eachBackend(t, func(t *testing.T, open maker) {
		s, client := pair(t, open, "127.0.0.1:0", "127.0.0.1")
		good := ask(t, s, client, []byte("hello")).Route
		bad := []Packet{
			{},
			{Route: Route{Remote: netip.MustParseAddrPort("127.0.0.1:0")}},
			{Route: Route{Remote: netip.AddrPortFrom(netip.IPv6Loopback(), s.Addr().Port())}},
			{good, make([]byte, MaxDatagram+1)},
		}
		var packets []Packet
		for i := range 70 {
			packets = append(packets, Packet{good, []byte{byte(i)}}, bad[i%len(bad)])
		}
		s.Write(packets)
		for i := range byte(70) {
			require.Equal(t, []byte{i}, receive(t, client))
		}
	})
}

func TestRoomsWriteAtOnce(t *testing.T) {
	s, client := pair(t, newBackend, "127.0.0.1:0", "127.0.0.1")
	route := ask(t, s, client, []byte("hello")).Route
	var rooms sync.WaitGroup
	var sent, got []byte
	for i := range byte(20) {
		rooms.Go(func() { s.Write([]Packet{{route, []byte{i}}}) })
		sent = append(sent, i)
	}
	rooms.Wait()
	for range sent {
		got = append(got, receive(t, client)...)
	}
	assert.ElementsMatch(t, sent, got)
}

func TestCloseEndsARead(t *testing.T) {
	eachBackend(t, func(t *testing.T, open maker) {
		s, _ := pair(t, open, "127.0.0.1:0", "127.0.0.1")
		go func() { _ = s.Close() }()
		_, err := s.Read()
		assert.ErrorIs(t, err, net.ErrClosed)
	})
}

func TestAnEchoAllocatesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("package net allocates there")
	}
	s, client := pair(t, newBackend, ":0", "127.0.0.1")
	buffer := make([]byte, 30)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_, _ = client.Write(buffer)
		packets, _ := s.Read()
		s.Write(packets)
		if _, err := client.Read(buffer); err != nil {
			t.Fatal(err)
		}
	}))
}

// Windows would fail the read with WSAECONNRESET, had package net not turned that off.
func TestAPlayerWhoHasGoneFailsNoRead(t *testing.T) {
	eachBackend(t, func(t *testing.T, open maker) {
		s, gone := pair(t, open, "127.0.0.1:0", "127.0.0.1")
		route := ask(t, s, gone, []byte("ping")).Route
		next, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(s.Addr()))
		require.NoError(t, err)
		defer func() { _ = next.Close() }()
		require.NoError(t, gone.Close())
		s.Write([]Packet{{route, []byte("pong")}})
		ask(t, s, next, []byte("ping"))
	})
}

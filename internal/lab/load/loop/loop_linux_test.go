package loop

import (
	"bytes"
	"crypto/rand"
	"crypto/tls"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/sys/alarm"
	"github.com/snakewire/snakewire/internal/transport/stream"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(t *testing.T) *Loop {
	l, err := Start()
	require.NoError(t, err)
	t.Cleanup(l.Close)
	return l
}

// both runs a test on Go's runtime and on a loop, which must behave alike.
func both(t *testing.T, test func(*testing.T, client.Runtime)) {
	t.Run("go", func(t *testing.T) { test(t, client.GoRuntime{}) })
	t.Run("loop", func(t *testing.T) { test(t, start(t)) })
}

func TestTimersFireOnceAndNeverEarly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, began, fired := start(t), time.Now(), make(chan time.Duration, 9)
		set := func(d time.Duration) alarm.Timer { return l.AfterFunc(d, func() { fired <- time.Since(began) }) }
		set(-time.Second)
		assert.True(t, set(10*pollEvery).Stop())
		assert.True(t, set(10*pollEvery).Reset(30*pollEvery))
		twice := set(20*pollEvery + pollEvery/2)
		twice.Reset(20*pollEvery + pollEvery/2)
		time.Sleep(50 * pollEvery)
		assert.False(t, twice.Stop())

		require.Len(t, fired, 3)
		for _, due := range []time.Duration{0, 20*pollEvery + pollEvery/2, 30 * pollEvery} {
			assert.InDelta(t, due+pollEvery/2, <-fired, float64(pollEvery/2))
		}
	})
}

// dial returns the two ends of a TLS connection.
func dial(t *testing.T, l client.Runtime) (ours, peer net.Conn) {
	key, err := trust.Ephemeral()
	require.NoError(t, err)
	listener, err := tls.Listen("tcp", "127.0.0.1:0", trust.ServerConfig(key))
	require.NoError(t, err)
	defer func() { _ = listener.Close() }()
	accepted := make(chan net.Conn)
	go func() {
		conn, err := listener.Accept()
		if assert.NoError(t, err) {
			assert.NoError(t, conn.(*tls.Conn).Handshake())
		}
		accepted <- conn
	}()
	dialer := &tls.Dialer{NetDialer: new(net.Dialer), Config: trust.ClientConfig(nil, func(trust.Fingerprint) error { return nil })}
	ours, err = l.DialTLS(t.Context(), dialer, listener.Addr().String())
	require.NoError(t, err)
	peer = <-accepted
	t.Cleanup(func() { _, _ = ours.Close(), peer.Close() })
	return ours, peer
}

// reading passes on what each read brings, and then why they ended.
func reading(conn net.Conn, take func([]byte)) <-chan error {
	ended, buf := make(chan error, 1), make([]byte, 100)
	go func() {
		ended <- stream.ReadLoop(conn, func() error {
			n, err := conn.Read(buf)
			if n > 0 {
				take(buf[:n])
			}
			return err
		})
	}()
	return ended
}

func TestRecordsThatSpanManyPollsComeWhole(t *testing.T) {
	both(t, func(t *testing.T, l client.Runtime) {
		ours, peer := dial(t, l)
		sent := make([]byte, 100<<10)
		_, _ = rand.Read(sent)
		go func() {
			_, err := io.CopyN(peer, peer, int64(len(sent)))
			assert.NoError(t, err)
			_ = peer.Close()
		}()
		var got bytes.Buffer
		ended := reading(ours, func(data []byte) { got.Write(data) })
		_, err := ours.Write(sent)
		require.NoError(t, err)
		require.ErrorIs(t, <-ended, io.EOF)
		assert.True(t, bytes.Equal(sent, got.Bytes()))
	})
}

func TestADeadlineEndsAReadAndAWriteThatWait(t *testing.T) {
	both(t, func(t *testing.T, l client.Runtime) {
		ours, _ := dial(t, l)
		ended := reading(ours, func([]byte) {})
		require.NoError(t, ours.SetDeadline(time.Now().Add(50*time.Millisecond)))
		_, err := ours.Write(make([]byte, 64<<20))
		require.Error(t, err)
		assert.Error(t, <-ended)
	})
}

func TestDatagramsGoToEachNewPeerUntilTheSocketCloses(t *testing.T) {
	both(t, func(t *testing.T, l client.Runtime) {
		loopback := &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}
		ours, err := l.ListenUDP("udp4", loopback)
		require.NoError(t, err)
		got := make(chan string)
		ended := reading(ours, func(data []byte) { got <- string(data) })
		for _, words := range []string{"first server", "second server"} {
			peer, err := net.ListenUDP("udp4", loopback)
			require.NoError(t, err)
			_, err = ours.WriteToUDPAddrPort([]byte(words), peer.LocalAddr().(*net.UDPAddr).AddrPort())
			require.NoError(t, err)
			buf := make([]byte, 100)
			n, from, err := peer.ReadFrom(buf)
			require.NoError(t, err)
			_, err = peer.WriteTo(buf[:n], from)
			require.NoError(t, err)
			assert.Equal(t, words, <-got)
			require.NoError(t, peer.Close())
		}
		require.NoError(t, ours.Close())
		assert.ErrorIs(t, <-ended, net.ErrClosed)
	})
}

func TestClosingALoopEndsItsReads(t *testing.T) {
	l, err := Start()
	require.NoError(t, err)
	ours, _ := dial(t, l)
	ended := reading(ours, func([]byte) {})
	l.Close()
	assert.ErrorIs(t, <-ended, net.ErrClosed)
}

package stream

import (
	"bytes"
	"io"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/netproto"
)

// run starts a stream, and returns it, its peer and why it ended.
func run(t *testing.T, b *Group) (*Stream, net.Conn, chan error) {
	ours, peer := net.Pipe()
	s, ended := b.Stream(ours, nil), make(chan error, 1)
	go s.Read(100, func([]byte) {}, func(err error) { ended <- err; s.Close() })
	t.Cleanup(func() { _ = peer.Close() })
	return s, peer, ended
}

func TestPeersThatDoNotReadShareOneBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const budget = 100 << 10
		b := NewGroup(budget)
		hog, _, hogEnded := run(t, b)
		late, _, lateEnded := run(t, b)
		calm, calmPeer, calmEnded := run(t, b)
		hog.Send(make([]byte, ownBytes+budget))
		late.Send(make([]byte, ownBytes+1))
		assert.ErrorIs(t, <-lateEnded, ErrBacklog)

		calm.Send(make([]byte, ownBytes))
		_, err := io.CopyN(io.Discard, calmPeer, ownBytes)
		require.NoError(t, err, "a stream needs no budget for its own share")

		start := time.Now()
		assert.ErrorIs(t, <-hogEnded, ErrBacklog)
		assert.Equal(t, drainWithin, time.Since(start))
		synctest.Wait()

		for range 2 {
			calm.Send(make([]byte, budget))
			_, err = io.CopyN(io.Discard, calmPeer, budget)
			require.NoError(t, err)
			time.Sleep(2 * drainWithin)
		}
		assert.Empty(t, calmEnded)
		assert.EqualValues(t, budget, b.budget.Load())
	})
}

func TestClosingDeliversWhatIsQueued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, peer, _ := run(t, NewGroup(0))
		s.Send([]byte("bye"))
		s.Close()
		s.Send([]byte("more"))
		got, err := io.ReadAll(peer)
		require.NoError(t, err)
		assert.Equal(t, "bye", string(got))
	})
}

func TestNoStreamWaitsBehindAPeerThatDoesNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, start := NewGroup(0), time.Now()
		var readers []net.Conn
		for i := range 100 {
			s, peer, _ := run(t, g)
			s.Send([]byte{byte(i)})
			if i%10 == 9 {
				readers = append(readers, peer)
			}
		}
		for i, peer := range readers {
			got := make([]byte, 1)
			_, err := peer.Read(got)
			require.NoError(t, err)
			assert.EqualValues(t, 10*i+9, got[0])
		}
		assert.Zero(t, time.Since(start))
	})
}

// chopped gives its bytes in pieces of one size.
type chopped struct {
	net.Conn
	io.Reader
	size int
}

func (c chopped) Read(into []byte) (int, error) { return c.Reader.Read(into[:min(len(into), c.size)]) }

// However the bytes come, a stream finds the messages and the end that netproto.Read does.
func FuzzRead(f *testing.F) {
	const limit = 2 * keptBuffer
	long := netproto.Append(nil, &netproto.Tunnel{Datagram: make([]byte, netproto.MaxDatagram)})
	f.Add([]byte{0, 1, 7, 0, 0, 0, 2, 8, 9}, uint16(0))
	f.Add([]byte{0, 1, 7, 0, 3, 1}, uint16(3))
	f.Add([]byte{0, 1, 7, 255, 255}, uint16(99))
	f.Add(slices.Concat(long, []byte{12, 0}, make([]byte, 12<<8), long), uint16(500))
	f.Fuzz(func(t *testing.T, data []byte, size uint16) {
		var want, got []string
		whole := bytes.NewReader(data)
		body, wantErr := netproto.Read(whole, limit)
		for ; wantErr == nil; body, wantErr = netproto.Read(whole, limit) {
			want = append(want, string(body))
		}
		s := New(chopped{Reader: bytes.NewReader(data), size: int(size) + 1}, nil)
		var err error
		for err == nil {
			err = s.readSome(limit, func(body []byte) { got = append(got, string(body)) })
			require.LessOrEqual(t, cap(s.unread), 3*limit)
		}
		assert.Equal(t, want, got)
		assert.Equal(t, wantErr, err)
	})
}

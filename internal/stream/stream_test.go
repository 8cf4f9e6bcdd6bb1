package stream

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
		assert.Equal(t, catchUpWithin, time.Since(start))
		synctest.Wait()

		for range 2 {
			calm.Send(make([]byte, budget))
			_, err = io.CopyN(io.Discard, calmPeer, budget)
			require.NoError(t, err)
			time.Sleep(2 * catchUpWithin)
		}
		assert.Empty(t, calmEnded)
		assert.EqualValues(t, budget, b.budget.Load())
	})
}

func TestClosingDeliversTheLastWords(t *testing.T) {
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

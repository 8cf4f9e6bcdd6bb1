package stream

import (
	"net"
	"sync/atomic"
	"time"
)

const (
	// ownBytes holds a room with its map, or minutes of frames.
	ownBytes = 16 << 10
	// catchUpWithin is the largest snapshot at 100 kbit/s.
	catchUpWithin = 30 * time.Second
)

// A Budget bounds what all of a server's streams hold for peers that are slow to read.
// Each has ownBytes without asking, so streams in ordinary play never touch it.
type Budget struct{ left atomic.Int64 }

// NewBudget returns one of so many bytes.
func NewBudget(bytes int64) *Budget {
	b := new(Budget)
	b.left.Store(bytes)
	return b
}

// Stream is [New] for a stream that draws on the budget.
func (b *Budget) Stream(conn net.Conn, onPanic func(error)) *Stream {
	s := New(conn, onPanic)
	s.budget = b
	return s
}

// borrow reports whether the stream may queue so many bytes. Once it is in debt, its peer
// has catchUpWithin to read, so that nobody can sit on the budget.
func (s *Stream) borrow(queued int) bool {
	more := int64(queued-ownBytes) - s.owed
	if s.budget == nil || more <= 0 {
		return true
	}
	if s.budget.left.Add(-more) < 0 {
		s.budget.left.Add(more)
		return false
	}
	if s.owed == 0 {
		_ = s.conn.SetWriteDeadline(time.Now().Add(catchUpWithin))
	}
	s.owed += more
	return true
}

// repay gives back what the stream no longer holds.
func (s *Stream) repay() {
	back := s.owed - int64(max(0, len(s.queued)-ownBytes))
	if back <= 0 {
		return
	}
	s.budget.left.Add(back)
	if s.owed -= back; s.owed == 0 && !s.closing.Load() {
		_ = s.conn.SetWriteDeadline(time.Time{})
	}
}

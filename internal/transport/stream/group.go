package stream

import (
	"net"
	"sync/atomic"
	"time"
)

const (
	// ownBytes holds a room with its map, or minutes of frames.
	ownBytes = 16 << 10
	// drainWithin is the largest snapshot at 100 kbit/s.
	drainWithin = 30 * time.Second
)

// A Group is all of a server's streams. They share the goroutines that write, and a budget
// for what they hold for peers that are slow to read. Each has ownBytes without asking, so
// streams in ordinary play never touch it.
type Group struct {
	budget  atomic.Int64 // what is left
	writers writers
}

// NewGroup returns a group with a budget of so many bytes.
func NewGroup(budget int64) *Group {
	g := new(Group)
	g.budget.Store(budget)
	return g
}

// Stream is [New] for a stream of the group's.
func (g *Group) Stream(conn net.Conn, onPanic func(error)) *Stream {
	s := New(conn, onPanic)
	s.group = g
	return s
}

// enqueue borrows from the budget what the stream holds beyond ownBytes, or aborts the stream.
// While it is in debt its peer has drainWithin to read, so that nobody can hold the budget for long.
func (s *Stream) enqueue(framed []byte) {
	if more := int64(s.writing+len(s.queued)+len(framed)-ownBytes) - s.owed; s.group != nil && more > 0 {
		left := s.group.budget.Add(-more)
		if left < 0 {
			s.group.budget.Add(more)
			s.abort(true)
			return
		}
		if s.owed == 0 {
			_ = s.conn.SetWriteDeadline(time.Now().Add(drainWithin))
		}
		s.owed += more
	}
	s.queued = append(s.queued, framed...)
}

// repay gives back what the stream no longer holds.
func (s *Stream) repay() {
	back := s.owed - int64(max(0, len(s.queued)-ownBytes))
	if back <= 0 {
		return
	}
	s.group.budget.Add(back)
	s.owed -= back
	if s.owed == 0 && !s.closing.Load() {
		_ = s.conn.SetWriteDeadline(time.Time{})
	}
}

// Package stream carries framed messages on a connection, for the server's driver and the
// client's. Sending never waits: a peer that stops reading loses only its own connection.
package stream

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/nudge"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// maxQueued holds the largest snapshot twice over.
	maxQueued = 768 << 10
	// keptBuffer is the largest buffer that is kept for the next write.
	keptBuffer = 2 << 10
	// linger is how long a closing stream has to deliver its last words.
	linger = 2 * time.Second
)

// ErrBacklog is why a stream ends when its peer does not read.
var ErrBacklog = errors.New("the other side has stopped reading")

// A Stream is one connection. Its owner runs Read and Write on a goroutine each.
type Stream struct {
	conn net.Conn
	wake nudge.Chan
	read chan struct{} // closed when Read has returned

	budget *Budget // may be nil

	mu      sync.Mutex
	queued  []byte
	writing int   // bytes that the connection has been handed and has not yet taken
	owed    int64 // to the budget
	closing atomic.Bool
	backlog bool
	broken  bool // a write has failed
}

// New takes over a connection.
func New(conn net.Conn) *Stream {
	return &Stream{conn: conn, wake: nudge.New(), read: make(chan struct{})}
}

// Send queues a framed message.
func (s *Stream) Send(framed []byte) {
	s.mu.Lock()
	switch {
	case s.closing.Load() || s.broken:
	case len(s.queued)+len(framed) > maxQueued || !s.borrow(s.writing+len(s.queued)+len(framed)):
		s.cut(true)
	default:
		s.queued = append(s.queued, framed...)
	}
	s.mu.Unlock()
	s.wake.Send()
}

// cut drops what is queued, and ends Read and Write.
func (s *Stream) cut(backlog bool) {
	s.queued, s.backlog = nil, s.backlog || backlog
	s.closing.Store(true)
	_ = s.conn.SetDeadline(time.Now())
}

// Close ends the stream once what is queued has gone, or soon anyway.
func (s *Stream) Close() {
	s.mu.Lock()
	if !s.closing.Swap(true) {
		_ = s.conn.SetDeadline(time.Now().Add(linger)) // it fails only if the connection is closed
	}
	s.mu.Unlock()
	s.wake.Send()
}

// Read passes on the body of each message of at most limit bytes, and then tells why
// there are no more. The owner must call Close, then or before.
func (s *Stream) Read(limit int, receive func(body []byte), ended func(error)) {
	defer close(s.read)
	for {
		body, err := netproto.Read(s.conn, limit)
		if err == nil {
			if !s.closing.Load() { // a peer that has been sent away costs its owner nothing more
				receive(body)
			}
			continue
		}
		s.mu.Lock()
		if s.backlog {
			err = ErrBacklog
		}
		s.mu.Unlock()
		ended(err)
		if errors.Is(err, netproto.ErrTooLong) {
			_, _ = io.Copy(io.Discard, s.conn) // closing on unread bytes would lose our last words
		}
		return
	}
}

// Write sends what is queued until the stream is closed, and then closes the connection.
func (s *Stream) Write() {
	var batch []byte
	for closing := false; !closing; {
		<-s.wake
		s.mu.Lock()
		batch, s.queued, closing = s.queued, batch[:0], s.closing.Load()
		s.writing = len(batch)
		s.mu.Unlock()
		var err error
		if len(batch) > 0 {
			_, err = s.conn.Write(batch)
		}
		s.mu.Lock()
		if s.writing = 0; errors.Is(err, os.ErrDeadlineExceeded) {
			s.cut(!s.closing.Load())
		} else if err != nil {
			// Read goes on, since the peer's last words may still be waiting.
			s.queued, s.broken = nil, true
		}
		s.repay()
		s.mu.Unlock()
		if err != nil {
			break
		}
		if cap(batch) > keptBuffer {
			batch = nil
		}
	}
	if half, ok := s.conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		<-s.read // the peer closes in its turn, or the deadline passes
	}
	_ = s.conn.Close()
}

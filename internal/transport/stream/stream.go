// Package stream carries framed messages on a connection, for the server's driver and the
// client's. Sending never waits: a peer that stops reading loses only its own connection.
package stream

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/sys/crash"
)

const (
	// maxQueued holds the largest snapshot twice over.
	maxQueued = 768 << 10
	// keptBuffer is the largest buffer that is kept for the next read or write.
	keptBuffer = 2 << 10
	// linger is how long a closing stream has to deliver what is queued.
	linger = 2 * time.Second
)

// ErrBacklog is why a stream ends when its peer does not read.
var ErrBacklog = errors.New("the other side has stopped reading")

// A Stream is one connection. Its owner runs Read on a goroutine.
// Writes get one only while there are some.
type Stream struct {
	mu      sync.Mutex
	queued  []byte
	spare   []byte
	writer  bool // is running, or has finished for good
	backlog bool
	closing atomic.Bool
	broken  bool  // a write has failed
	writing int   // bytes that the connection has been handed and has not yet taken
	owed    int64 // to the budget

	conn    net.Conn
	unread  []byte // which belongs to Read
	onPanic func(error)
	group   *Group        // may be nil
	written chan struct{} // closed after the last write
}

// New takes over a connection. A panic in a write goes to onPanic, as in [crash.Guard].
func New(conn net.Conn, onPanic func(error)) *Stream {
	return &Stream{conn: conn, onPanic: onPanic, written: make(chan struct{})}
}

// Send queues a framed message.
func (s *Stream) Send(framed []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closing.Load() || s.broken:
	case len(s.queued)+len(framed) > maxQueued:
		s.abort(true)
	default:
		s.enqueue(framed)
	}
	s.startWriter()
}

func (s *Stream) startWriter() {
	if s.writer {
		return
	}
	s.writer = true
	if s.group != nil {
		s.group.writers.add(s)
	} else {
		go s.guardedWrite()
	}
}

func (s *Stream) guardedWrite() { crash.Guard(s.write, s.onPanic) }

// abort drops what is queued, and ends reading and writing.
func (s *Stream) abort(backlog bool) {
	s.queued, s.backlog = nil, s.backlog || backlog
	s.closing.Store(true)
	_ = s.conn.SetDeadline(time.Now())
}

// Close ends the stream once what is queued has gone, or soon anyway.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	wasClosing := s.closing.Swap(true)
	if !wasClosing {
		_ = s.conn.SetDeadline(time.Now().Add(linger)) // it fails only if the connection is closed
	}
	s.startWriter()
}

// write sends until nothing is queued.
func (s *Stream) write() {
	var batch []byte
	var err error
	idle := false
	defer func() {
		if !idle {
			s.finishWriting()
		}
	}()
	for {
		batch, idle = s.nextBatch(batch, err)
		if batch == nil {
			return
		}
		_, err = s.conn.Write(batch)
	}
}

// finishWriting tells the peer, which then closes too and so ends Read.
func (s *Stream) finishWriting() {
	defer close(s.written)
	if half, ok := s.conn.(interface{ CloseWrite() error }); ok {
		if err := half.CloseWrite(); err == nil {
			return
		}
	}
	_ = s.conn.Close()
}

// nextBatch takes the outcome of a write, and returns what to write next. With nothing to
// write, the stream is either idle or finished.
func (s *Stream) nextBatch(sent []byte, err error) (batch []byte, idle bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		s.abort(!s.closing.Load())
	} else if err != nil {
		s.queued, s.broken = nil, true
	}
	if sent != nil && cap(sent) <= keptBuffer {
		s.spare = sent[:0]
	}
	s.repay()
	s.writing = len(s.queued)
	if s.writing == 0 {
		// After a failed write Read goes on, since the peer's last messages may still be unread.
		s.writer = s.closing.Load()
		return nil, !s.writer
	}
	batch, s.queued, s.spare = s.queued, s.spare, nil
	return batch, false
}

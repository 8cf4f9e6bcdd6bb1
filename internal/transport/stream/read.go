package stream

import (
	"errors"
	"io"
	"slices"

	"github.com/snakewire/snakewire/internal/lab/load/loop"
	"github.com/snakewire/snakewire/netproto"
)

// leastRead holds a frame several times over.
const leastRead = 128

// Read passes on the body of each message of at most limit bytes, and then tells why there
// are no more. A body is valid only during the call. The owner must call Close, then or
// before. Read returns once the connection is closed.
func (s *Stream) Read(limit int, receive func(body []byte), ended func(error)) {
	defer func() {
		s.Close() // in case the owner has panicked
		<-s.written
		_ = s.conn.Close()
	}()
	err := loop.Run(s.conn, func() error { return s.readSome(limit, receive) })
	s.mu.Lock()
	if s.backlog {
		err = ErrBacklog
	}
	s.mu.Unlock()
	ended(err)
	if errors.Is(err, netproto.ErrTooLong) {
		_, _ = io.Copy(io.Discard, s.conn) // closing on unread bytes would lose our last words
	}
}

// readSome reads once, and keeps the start of a message that is still incomplete.
func (s *Stream) readSome(limit int, receive func(body []byte)) error {
	buf := s.unread
	if len(buf) == cap(buf) {
		buf = slices.Grow(buf, max(leastRead, len(buf)))
	}
	n, readErr := s.conn.Read(buf[len(buf):cap(buf)])
	body, rest, err := netproto.Cut(buf[:len(buf)+n], limit)
	for ; body != nil; body, rest, err = netproto.Cut(rest, limit) {
		if !s.closing.Load() { // a peer that has been sent away costs its owner nothing more
			receive(body)
		}
	}
	if s.unread = append(buf[:0], rest...); len(rest) == 0 && cap(buf) > keptBuffer {
		s.unread = nil
	}
	switch {
	case err != nil:
		return err
	case len(rest) > 0 && errors.Is(readErr, io.EOF):
		return io.ErrUnexpectedEOF
	}
	return readErr
}

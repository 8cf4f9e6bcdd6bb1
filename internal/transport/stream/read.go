package stream

import (
	"errors"
	"io"
	"net"
	"slices"

	"github.com/snakewire/snakewire/netproto"
)

// minRead holds a frame several times over.
const minRead = 128

// A Polled connection is read from an event loop, and its Read fails where it would have waited.
type Polled interface {
	// ReadLoop has the event loop call read whenever there is data, until it fails for another reason.
	ReadLoop(read func() error) error
}

// ReadLoop calls read, which reads from conn, until that fails. Read must return conn's errors,
// and be able to go on after one.
func ReadLoop(conn net.Conn, read func() error) (err error) {
	if polled, ok := conn.(Polled); ok {
		return polled.ReadLoop(read)
	}
	for err == nil {
		err = read()
	}
	return err
}

// Read passes on the body of each message of at most limit bytes, and then tells why there
// are no more. A body is valid only during the call. The owner must call Close, then or
// before. Read returns once the connection is closed.
func (s *Stream) Read(limit int, receive func(body []byte), ended func(error)) {
	defer func() {
		s.Close() // in case the owner has panicked
		<-s.written
		_ = s.conn.Close()
	}()
	err := ReadLoop(s.conn, func() error { return s.readSome(limit, receive) })
	s.mu.Lock()
	if s.backlog {
		err = ErrBacklog
	}
	s.mu.Unlock()
	ended(err)
	if errors.Is(err, netproto.ErrTooLong) {
		_, _ = io.Copy(io.Discard, s.conn) // closing on unread bytes would lose what we last wrote
	}
}

// readSome reads once, and keeps the start of a message that is still incomplete.
func (s *Stream) readSome(limit int, receive func(body []byte)) error {
	buf := s.unread
	if len(buf) == cap(buf) {
		buf = slices.Grow(buf, max(minRead, len(buf)))
	}
	n, readErr := s.conn.Read(buf[len(buf):cap(buf)])
	body, rest, err := netproto.Cut(buf[:len(buf)+n], limit)
	for ; body != nil; body, rest, err = netproto.Cut(rest, limit) {
		if !s.closing.Load() { // the owner has closed it, and wants no more
			receive(body)
		}
	}
	s.unread = append(buf[:0], rest...)
	if len(rest) == 0 && cap(buf) > keptBuffer {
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

package loop

import (
	"cmp"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/snakewire/snakewire/internal/transport/unpolled"
)

// errWouldBlock is temporary, as TLS needs it to be to go on afterwards.
var errWouldBlock error = unix.EAGAIN

// A socket is a TCP or UDP one that a loop reads.
type socket struct {
	mu       sync.Mutex // keeps the descriptor from being closed under a call
	fd       int
	closed   bool
	peer     netip.AddrPort // of a UDP socket
	deadline *time.Timer

	// These belong to the loop.
	read    func() error
	fetched []byte
	failure error // of the last fetch

	loop          *Loop
	file          *os.File
	ended         chan error
	local, remote net.Addr
}

// adopt takes over conn, even if it fails.
func (l *Loop) adopt(conn net.Conn) (*socket, error) {
	file, fd, err := unpolled.Take(conn.(unpolled.Conn))
	return &socket{fd: fd, file: file, loop: l, local: conn.LocalAddr(), remote: conn.RemoteAddr(), ended: make(chan error, 1)}, err
}

// ReadLoop implements [stream.Polled].
func (s *socket) ReadLoop(read func() error) error {
	s.loop.AfterFunc(0, func() {
		if err := s.whileOpen(func() error { return s.loop.poller.watch(s) }); err != nil {
			s.ended <- err
			return
		}
		s.read = read
		s.serve() // TLS may hold records that came with the handshake
	})
	select {
	case err := <-s.ended:
		return err
	case <-s.loop.stopped:
		return net.ErrClosed
	}
}

func (s *socket) whileOpen(call func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return net.ErrClosed
	}
	return call()
}

func (s *socket) serve() {
	if s.read == nil {
		return
	}
	var err error
	for err == nil {
		err = s.read()
	}
	s.fetched, s.failure = nil, nil
	if !errors.Is(err, errWouldBlock) {
		s.read = nil
		s.loop.poller.forget(s)
		s.ended <- err
	}
}

// fetch reads once, for serve to pass on. If it leaves anything, the poller says so again.
func (s *socket) fetch(into []byte) (n int) {
	s.failure = s.whileOpen(func() (err error) {
		n, err = s.transfer(unix.SYS_RECVFROM, into)
		if n == 0 && err == nil && s.remote != nil {
			return io.EOF
		}
		return err
	})
	s.fetched = into[:n]
	return n
}

func (s *socket) Read(into []byte) (int, error) {
	if len(s.fetched) == 0 {
		return 0, cmp.Or(s.failure, errWouldBlock)
	}
	n := copy(into, s.fetched)
	s.fetched = s.fetched[n:]
	if s.remote == nil {
		s.fetched = nil // the rest of a datagram is lost
	}
	return n, nil
}

// Write waits as long as it must, so it is not for a callback.
func (s *socket) Write(data []byte) (int, error) { return s.file.Write(data) }

// WriteToUDPAddrPort keeps data, to send it at the end of the poll.
func (s *socket) WriteToUDPAddrPort(data []byte, to netip.AddrPort) (int, error) {
	s.loop.poller.queue(datagram{s, data, to})
	return len(data), nil
}

// send connects the socket, which saves finding the route for each datagram. One that cannot
// be sent is lost.
func (s *socket) send(data []byte, to netip.AddrPort) {
	_ = s.whileOpen(func() error {
		if to != s.peer {
			if err := unix.Connect(s.fd, sockaddr(to)); err != nil {
				return err
			}
			s.peer = to
		}
		_, err := s.transfer(unix.SYS_SENDTO, data)
		return err
	})
}

// transfer never waits, so the scheduler need not hear of it.
func (s *socket) transfer(call uintptr, data []byte) (int, error) {
	n, _, errno := unix.RawSyscall6(call, uintptr(s.fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(len(data)), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

func sockaddr(a netip.AddrPort) unix.Sockaddr {
	if a.Addr().Is4() {
		return &unix.SockaddrInet4{Addr: a.Addr().As4(), Port: int(a.Port())}
	}
	address := &unix.SockaddrInet6{Addr: a.Addr().As16(), Port: int(a.Port())}
	if zone, err := net.InterfaceByName(a.Addr().Zone()); err == nil {
		address.ZoneId = uint32(zone.Index)
	}
	return address
}

func (s *socket) Close() error {
	return s.whileOpen(func() error {
		s.closed = true
		s.stopDeadline()
		s.loop.poller.forget(s)
		s.loop.AfterFunc(0, func() {
			s.failure = net.ErrClosed
			s.serve()
		})
		_ = unix.Shutdown(s.fd, unix.SHUT_RDWR) // which ends a write that is waiting
		return s.file.Close()
	})
}

// SetDeadline closes the socket at that time.
func (s *socket) SetDeadline(t time.Time) error {
	return s.whileOpen(func() error {
		s.stopDeadline()
		if !t.IsZero() {
			s.deadline = time.AfterFunc(time.Until(t), func() { _ = s.Close() })
		}
		return nil
	})
}

func (s *socket) stopDeadline() {
	if s.deadline != nil {
		s.deadline.Stop()
	}
}

func (s *socket) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (s *socket) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
func (s *socket) LocalAddr() net.Addr              { return s.local }
func (s *socket) RemoteAddr() net.Addr             { return s.remote }

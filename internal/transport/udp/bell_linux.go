package udp

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A bell waits for a socket that Go's poller does not know. It rings only when it is waited
// on, so no thread wakes while the reader is letting datagrams gather.
type bell struct {
	epoll  *os.File // which Go's poller does know
	raw    syscall.RawConn
	socket int
}

func newBell(socket int) (*bell, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	err = errors.Join(unix.SetNonblock(fd, true), unix.EpollCtl(fd, unix.EPOLL_CTL_ADD, socket, &unix.EpollEvent{}))
	b := &bell{epoll: os.NewFile(uintptr(fd), "epoll"), socket: socket}
	if err == nil {
		b.raw, err = b.epoll.SyscallConn()
	}
	if err != nil {
		return nil, errors.Join(err, b.epoll.Close())
	}
	return b, nil
}

// arm makes the epoll readable once the socket is, which may be at once.
func (b *bell) arm(epoll uintptr) error {
	return unix.EpollCtl(int(epoll), unix.EPOLL_CTL_MOD, b.socket, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
}

// silence takes the ring, which disarms the bell.
func (b *bell) silence(epoll uintptr) {
	var ring [1]unix.EpollEvent
	_, _ = unix.EpollWait(int(epoll), ring[:], 0)
}

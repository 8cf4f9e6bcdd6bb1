package udp

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A poller waits for a socket that is outside Go's own poller. It fires only when it has been
// armed, so no thread wakes while the reader is letting datagrams gather.
type poller struct {
	epoll  *os.File // which Go's poller does know
	raw    syscall.RawConn
	socket int
}

func newPoller(socket int) (*poller, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	err = errors.Join(unix.SetNonblock(fd, true), unix.EpollCtl(fd, unix.EPOLL_CTL_ADD, socket, &unix.EpollEvent{}))
	p := &poller{epoll: os.NewFile(uintptr(fd), "epoll"), socket: socket}
	if err == nil {
		p.raw, err = p.epoll.SyscallConn()
	}
	if err != nil {
		return nil, errors.Join(err, p.epoll.Close())
	}
	return p, nil
}

// arm makes the epoll readable once the socket is, which may be at once.
func (p *poller) arm(epoll uintptr) error {
	return unix.EpollCtl(int(epoll), unix.EPOLL_CTL_MOD, p.socket, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
}

// disarm consumes the pending event, if any.
func (p *poller) disarm(epoll uintptr) {
	var events [1]unix.EpollEvent
	_, _ = unix.EpollWait(int(epoll), events[:], 0)
}

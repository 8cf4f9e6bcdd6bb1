package loop

import (
	"net"
	"net/netip"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	// eventsPerPoll bounds how long a poll's reads delay its timers. The rest wait for the next.
	eventsPerPoll = 256
	// fetchBytes holds any datagram.
	fetchBytes = 2 << 10
)

// A poller reads and writes a loop's sockets. It makes its system calls in batches, since each
// one between two callbacks would push their code out of the processor's cache.
type poller struct {
	epoll   int
	events  [eventsPerPoll]unix.EpollEvent
	ready   [eventsPerPoll]*socket
	fetched [eventsPerPoll * fetchBytes]byte
	sending []datagram

	mu      sync.Mutex
	watched map[int32]*socket // by descriptor; nil once the poller is closed
	outbox  []datagram
}

type datagram struct {
	from *socket
	data []byte
	to   netip.AddrPort
}

func newPoller() (*poller, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	return &poller{epoll: epoll, watched: map[int32]*socket{}}, nil
}

func (p *poller) watch(s *socket) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.watched == nil {
		return net.ErrClosed
	}
	p.watched[int32(s.fd)] = s
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(s.fd)}))
}

func (p *poller) forget(s *socket) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.watched[int32(s.fd)] == s {
		delete(p.watched, int32(s.fd))
		_ = unix.EpollCtl(p.epoll, unix.EPOLL_CTL_DEL, s.fd, nil)
	}
}

func (p *poller) serve() {
	n, _ := unix.EpollWait(p.epoll, p.events[:], 0)
	ready := p.ready[:0]
	p.mu.Lock()
	for _, event := range p.events[:max(n, 0)] {
		if s := p.watched[event.Fd]; s != nil {
			ready = append(ready, s)
		}
	}
	p.mu.Unlock()
	free := p.fetched[:]
	for _, s := range ready {
		free = free[s.fetch(free[:fetchBytes]):]
	}
	for _, s := range ready {
		s.serve()
	}
}

func (p *poller) queue(d datagram) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outbox = append(p.outbox, d)
}

func (p *poller) send() {
	p.mu.Lock()
	p.sending, p.outbox = p.outbox, p.sending[:0]
	p.mu.Unlock()
	for _, d := range p.sending {
		d.from.send(d.data, d.to)
	}
}

func (p *poller) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watched = nil
	_ = unix.Close(p.epoll)
}

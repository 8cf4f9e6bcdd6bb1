package udp

import (
	"errors"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/snakewire/snakewire/internal/transport/unpolled"
)

// batched moves many datagrams in one call, each with its local address. Package x/net can do
// that too, but it allocates for every address.
type batched struct {
	file *os.File // the socket, outside Go's poller
	raw  syscall.RawConn
	ipv6 bool // the socket's family; one for IPv6 carries IPv4 as mapped addresses

	poller  *poller
	armed   bool
	waited  bool // in the last read
	in      *batch
	buffers [][MaxDatagram]byte
	packets []Packet

	writing sync.Mutex
	out     *batch

	// These are made once, because a closure is an allocation.
	receiveCall func(epoll uintptr) bool
	sendCall    func(socket uintptr)
}

// message is the kernel's struct mmsghdr.
type message struct {
	unix.Msghdr
	length uint32
}

// A batch is the arguments and results of one call.
type batch struct {
	messages []message
	data     []msgData
	count    int // messages to move, and afterwards those moved
	err      error
}

// batchSize is from BenchmarkRead, which compares sizes.
const batchSize = 128

func newBackend(conn *net.UDPConn) (backend, error) { return newBatched(conn, batchSize) }

func newBatched(conn *net.UDPConn, size int) (backend, error) {
	b := &batched{in: newBatch(size), out: newBatch(size), buffers: make([][MaxDatagram]byte, size), packets: make([]Packet, 0, size)}
	b.receiveCall, b.sendCall = b.receive, b.send
	file, socket, err := unpolled.Take(conn)
	if err != nil {
		return nil, err
	}
	b.file = file
	if b.raw, err = b.file.SyscallConn(); err == nil {
		b.ipv6, err = enablePktinfo(socket)
	}
	if err == nil {
		b.poller, err = newPoller(socket)
	}
	if err != nil {
		return nil, errors.Join(err, b.file.Close())
	}
	for i := range size {
		b.in.messages[i].pointAt(&b.in.data[i], b.buffers[i][:])
	}
	return b, nil
}

// close closes the poller first, which waits for a read that is using the socket.
func (b *batched) close() error { return errors.Join(b.poller.epoll.Close(), b.file.Close()) }

func (b *batched) backlog() Backlog {
	switch {
	case b.in.count < len(b.in.messages):
		return Drained
	case b.waited:
		return Begun
	}
	return Lasting
}

func newBatch(size int) *batch {
	return &batch{messages: make([]message, size), data: make([]msgData, size)}
}

func (b *batched) read() ([]Packet, error) {
	if err := b.poller.raw.Read(b.receiveCall); err != nil {
		return nil, net.ErrClosed // since it has no deadline
	}
	if b.in.err != nil {
		return nil, os.NewSyscallError("recvmmsg", b.in.err)
	}
	packets := b.packets[:0]
	for i := range b.in.count {
		m, d := &b.in.messages[i], &b.in.data[i]
		if m.Flags&unix.MSG_TRUNC == 0 {
			packets = append(packets, Packet{d.route(b.ipv6), b.buffers[i][:m.length:m.length]})
		}
		m.pointAt(d, b.buffers[i][:])
	}
	return packets, nil
}

// receive returns false to wait on the poller.
func (b *batched) receive(epoll uintptr) bool {
	b.waited = b.armed
	if b.armed {
		b.poller.disarm(epoll)
	}
	b.in.count, b.in.err = mmsg(unix.SYS_RECVMMSG, uintptr(b.poller.socket), b.in.messages)
	b.armed = errors.Is(b.in.err, unix.EAGAIN)
	if b.armed {
		b.in.err = b.poller.arm(epoll)
	}
	return !b.armed || b.in.err != nil
}

func (b *batched) write(packets []Packet) {
	b.writing.Lock()
	defer b.writing.Unlock()
	out := b.out
	for i, p := range packets {
		if len(p.Data) <= MaxDatagram && out.messages[out.count].setPacket(&out.data[out.count], p, b.ipv6) {
			out.count++
		}
		if out.count == len(out.messages) || i == len(packets)-1 {
			_ = b.raw.Control(b.sendCall)
			out.count = 0
		}
	}
}

// send never waits for the socket: datagrams for a neighbour that has gone can fill its
// buffer for seconds, and no room may stall on that.
func (b *batched) send(socket uintptr) {
	for rest := b.out.messages[:b.out.count]; len(rest) > 0; {
		sent, err := mmsg(unix.SYS_SENDMMSG, socket, rest)
		if err != nil {
			sent = 1 // The error is that of the first message.
		}
		rest = rest[sent:]
	}
}

func mmsg(call, socket uintptr, messages []message) (int, error) {
	for {
		n, _, errno := unix.Syscall6(call, socket, uintptr(unsafe.Pointer(&messages[0])), uintptr(len(messages)), unix.MSG_DONTWAIT, 0, 0)
		switch errno {
		case 0:
			return int(n), nil
		case unix.EINTR:
		default:
			return 0, errno
		}
	}
}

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

	bell    *bell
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
	messages  []message
	envelopes []envelope
	count     int // messages to move, and afterwards those moved
	err       error
}

// bestBatch is from BenchmarkRead, which compares sizes.
const bestBatch = 128

func bestTransfer(conn *net.UDPConn) (transfer, error) { return newBatched(conn, bestBatch) }

func newBatched(conn *net.UDPConn, size int) (transfer, error) {
	b := &batched{in: newBatch(size), out: newBatch(size), buffers: make([][MaxDatagram]byte, size), packets: make([]Packet, 0, size)}
	b.receiveCall, b.sendCall = b.receive, b.send
	file, socket, err := unpolled.Take(conn)
	if err != nil {
		return nil, err
	}
	b.file = file
	if b.raw, err = b.file.SyscallConn(); err == nil {
		b.ipv6, err = askForLocalAddresses(socket)
	}
	if err == nil {
		b.bell, err = newBell(socket)
	}
	if err != nil {
		return nil, errors.Join(err, b.file.Close())
	}
	for i := range size {
		b.in.messages[i].expect(&b.in.envelopes[i], b.buffers[i][:])
	}
	return b, nil
}

// close ends a read first, which has the use of the socket for as long as it holds the bell.
func (b *batched) close() error { return errors.Join(b.bell.epoll.Close(), b.file.Close()) }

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
	return &batch{messages: make([]message, size), envelopes: make([]envelope, size)}
}

func (b *batched) read() ([]Packet, error) {
	if b.bell.raw.Read(b.receiveCall) != nil {
		return nil, net.ErrClosed // since it has no deadline
	}
	if b.in.err != nil {
		return nil, os.NewSyscallError("recvmmsg", b.in.err)
	}
	packets := b.packets[:0]
	for i := range b.in.count {
		m, e := &b.in.messages[i], &b.in.envelopes[i]
		if m.Flags&unix.MSG_TRUNC == 0 {
			packets = append(packets, Packet{e.route(b.ipv6), b.buffers[i][:m.length:m.length]})
		}
		m.expect(e, b.buffers[i][:])
	}
	return packets, nil
}

// receive returns false to wait for the bell.
func (b *batched) receive(epoll uintptr) bool {
	if b.waited = b.armed; b.armed {
		b.bell.silence(epoll)
	}
	b.in.count, b.in.err = transferMany(unix.SYS_RECVMMSG, uintptr(b.bell.socket), b.in.messages)
	if b.armed = errors.Is(b.in.err, unix.EAGAIN); b.armed {
		b.in.err = b.bell.arm(epoll)
	}
	return !b.armed || b.in.err != nil
}

func (b *batched) write(packets []Packet) {
	b.writing.Lock()
	defer b.writing.Unlock()
	out := b.out
	for i, p := range packets {
		if len(p.Data) <= MaxDatagram && out.messages[out.count].address(&out.envelopes[out.count], p, b.ipv6) {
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
		sent, err := transferMany(unix.SYS_SENDMMSG, socket, rest)
		if err != nil {
			sent = 1 // The error is that of the first message.
		}
		rest = rest[sent:]
	}
}

func transferMany(call, socket uintptr, messages []message) (int, error) {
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

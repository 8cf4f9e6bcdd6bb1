package udp

import (
	"errors"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// batched moves many datagrams in one call, each with its local address. Package x/net can do
// that too, but it allocates for every address.
type batched struct {
	raw  syscall.RawConn
	ipv6 bool // the socket's family; one for IPv6 carries IPv4 as mapped addresses

	in      *batch
	buffers [][MaxDatagram]byte
	packets []Packet

	writing sync.Mutex
	out     *batch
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
	errno     syscall.Errno
	call      func(fd uintptr) bool // made once, because a closure is an allocation
}

func bestTransfer(conn *net.UDPConn) (transfer, error) { return newBatched(conn, Batch) }

func newBatched(conn *net.UDPConn, size int) (transfer, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	b := &batched{
		raw: raw, in: newBatch(size), out: newBatch(size),
		buffers: make([][MaxDatagram]byte, size), packets: make([]Packet, 0, size),
	}
	b.in.call, b.out.call = b.receive, b.send
	var optionErr error
	err = raw.Control(func(fd uintptr) { b.ipv6, optionErr = askForLocalAddresses(int(fd)) })
	if err = errors.Join(err, optionErr); err != nil {
		return nil, err
	}
	for i := range size {
		b.in.messages[i].expect(&b.in.envelopes[i], b.buffers[i][:])
	}
	return b, nil
}

func newBatch(size int) *batch {
	return &batch{messages: make([]message, size), envelopes: make([]envelope, size)}
}

func (b *batched) read() ([]Packet, error) {
	if err := b.raw.Read(b.in.call); err != nil {
		return nil, err
	}
	if b.in.errno != 0 {
		return nil, os.NewSyscallError("recvmmsg", b.in.errno)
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

// receive returns false to wait for the socket.
func (b *batched) receive(fd uintptr) bool {
	b.in.count, b.in.errno = transferMany(unix.SYS_RECVMMSG, fd, b.in.messages)
	return b.in.errno != unix.EAGAIN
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
			_ = b.raw.Write(out.call)
			out.count = 0
		}
	}
}

// send never waits for the socket: datagrams for a neighbour that has gone can fill its
// buffer for seconds, and no room may stall on that.
func (b *batched) send(fd uintptr) bool {
	for rest := b.out.messages[:b.out.count]; len(rest) > 0; {
		sent, errno := transferMany(unix.SYS_SENDMMSG, fd, rest)
		if errno != 0 {
			sent = 1 // The error is that of the first message.
		}
		rest = rest[sent:]
	}
	return true
}

func transferMany(call, fd uintptr, messages []message) (int, syscall.Errno) {
	for {
		n, _, errno := unix.Syscall6(call, fd, uintptr(unsafe.Pointer(&messages[0])), uintptr(len(messages)), 0, 0, 0)
		if errno != unix.EINTR {
			return int(n), errno
		}
	}
}

// Package udp is the server's one socket for datagrams. It answers each client from the
// address that the client wrote to, since the client's socket, NAT or firewall would drop an
// answer from any other, and it allocates nothing for a datagram.
package udp

import (
	"net"
	"net/netip"

	"github.com/snakewire/snakewire/netproto"
)

const (
	// MaxDatagram is the most bytes that are read or written at once.
	MaxDatagram = netproto.MaxDatagram

	// Thousands of moves arrive in the same millisecond, and the system charges about a
	// kilobyte of buffer for each, however small it is.
	wantedBuffer = 8 << 20
	minBuffer    = 256 << 10
)

// A Route is the way that a datagram came, and the way back. IPv4 addresses are never mapped
// into IPv6, and link-local ones carry their zone.
type Route struct {
	Remote netip.AddrPort
	// Local is zero where the system does not tell it. The system then picks the source.
	Local netip.Addr
}

// A Packet is a datagram with its route.
type Packet struct {
	Route Route
	Data  []byte
}

// A Socket serves every client. One goroutine may read it, and any number may write.
type Socket struct {
	addr netip.AddrPort
	io   backend
}

// A backend reads and writes datagrams with the fastest calls that the system has.
type backend interface {
	// read may return no packets, when all that came was dropped.
	read() ([]Packet, error)
	write([]Packet)
	close() error
	backlog() Backlog
}

// Listen opens a socket on HOST:PORT. With no hostname it takes IPv4 and IPv6 on every address.
func Listen(address string) (*Socket, error) { return listen(address, newBackend) }

func listen(address string, open func(*net.UDPConn) (backend, error)) (*Socket, error) {
	packetConn, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	return newSocket(packetConn.(*net.UDPConn), open)
}

func newSocket(conn *net.UDPConn, open func(*net.UDPConn) (backend, error)) (*Socket, error) {
	addr := unmap(conn.LocalAddr().(*net.UDPAddr).AddrPort())
	grow(conn.SetReadBuffer)
	grow(conn.SetWriteBuffer)
	io, err := open(conn)
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return &Socket{addr, io}, nil
}

// grow asks for less and less: Linux trims a size past its limit, but others refuse it.
func grow(set func(bytes int) error) {
	for size := wantedBuffer; size >= minBuffer && set(size) != nil; {
		size /= 2
	}
}

// Read waits for at least one datagram. The packets are valid until the next Read. Datagrams
// over MaxDatagram are dropped. After Close the error is net.ErrClosed.
func (s *Socket) Read() ([]Packet, error) {
	for {
		packets, err := s.io.read()
		if err != nil || len(packets) > 0 {
			return packets, err
		}
	}
}

// Write sends the packets in order and keeps none of them. One that cannot be sent, or is
// over MaxDatagram, is lost as it might be on the way, and the rest still go.
func (s *Socket) Write(packets []Packet) { s.io.write(packets) }

// A Backlog says what a Read has left in the receive queue.
type Backlog uint8

const (
	// Unknown is for systems where datagrams are read one at a time.
	Unknown Backlog = iota
	// Drained means that the queue is empty.
	Drained
	// Begun means that a burst has just begun: the Read had to wait, and left some of it.
	Begun
	// Lasting means that datagrams were already waiting, and some still are.
	Lasting
)

// Backlog tells the reader what its last Read left.
func (s *Socket) Backlog() Backlog { return s.io.backlog() }

// Addr returns the address that the socket is bound to.
func (s *Socket) Addr() netip.AddrPort { return s.addr }

// Close ends a Read that is waiting.
func (s *Socket) Close() error { return s.io.close() }

func unmap(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }

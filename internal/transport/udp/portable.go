package udp

import "net"

// largestUDP is what a datagram can hold. Windows fails a read into a buffer that is too small.
const largestUDP = 1 << 16

// portable moves one datagram at a time and leaves the source of replies to the system. A
// host with several addresses on one network can bind the one that players use.
type portable struct {
	conn   *net.UDPConn
	buffer [largestUDP]byte
	packet [1]Packet
}

func newPortable(conn *net.UDPConn) (backend, error) { return &portable{conn: conn}, nil }

func (p *portable) read() ([]Packet, error) {
	n, from, err := p.conn.ReadFromUDPAddrPort(p.buffer[:])
	if err != nil || n > MaxDatagram {
		return nil, err
	}
	p.packet[0] = Packet{Route{Remote: unmap(from)}, p.buffer[:n:n]}
	return p.packet[:], nil
}

func (p *portable) write(packets []Packet) {
	for _, packet := range packets {
		if len(packet.Data) <= MaxDatagram {
			_, _ = p.conn.WriteToUDPAddrPort(packet.Data, packet.Route.Remote)
		}
	}
}

func (p *portable) close() error { return p.conn.Close() }

func (p *portable) backlog() Backlog { return Unknown }

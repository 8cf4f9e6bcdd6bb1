package client

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/lab/load/loop"
	"github.com/snakewire/snakewire/netproto"
)

// aimDatagrams sends them to where TCP got through. The socket is not connected, so that
// it outlives a change of this machine's address. Without one, moves go by TCP.
func (c *Client) aimDatagrams(server netip.AddrPort) {
	server = netip.AddrPortFrom(server.Addr().Unmap(), server.Port())
	sameFamily := server.Addr().Is4() == c.server.Addr().Is4()
	if c.server = server; c.socket != nil {
		if sameFamily {
			return
		}
		_ = c.socket.Close()
	}
	network, local := "udp6", net.IPv6loopback
	if server.Addr().Is4() {
		network, local = "udp4", net.IPv4(127, 0, 0, 1)
	}
	if !server.Addr().IsLoopback() {
		local = nil
	}
	socket, err := c.options.Loop.ListenUDP(network, &net.UDPAddr{IP: local})
	if c.socket = socket; err == nil {
		c.spawn(func() { c.readDatagrams(socket) })
	}
}

func (c *Client) readDatagrams(socket net.Conn) {
	buf := make([]byte, netproto.MaxDatagram+1)
	read := func() error {
		n, err := socket.Read(buf)
		if err == nil {
			c.do(func(now time.Time) { c.player.Datagram(now, buf[:n]) })
		}
		return err
	}
	for !errors.Is(loop.Run(socket, read), net.ErrClosed) {
		continue // any other error is the news of one lost datagram
	}
}

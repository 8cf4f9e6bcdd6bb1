package client

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/transport/stream"
	"github.com/snakewire/snakewire/netproto"
)

// setUDPPeer sends datagrams to where TCP got through. The socket is not connected, so that
// it outlives a change of this machine's address. Without one, moves go by TCP.
func (c *Client) setUDPPeer(server netip.AddrPort) {
	old, ip := c.udpPeer.Addr(), server.Addr().Unmap()
	c.udpPeer = netip.AddrPortFrom(ip, server.Port())
	if c.udp != nil && ip.Is4() == old.Is4() {
		return
	}
	if c.udp != nil {
		_ = c.udp.Close()
		c.udp = nil
	}
	network, local := "udp6", net.IPv6loopback
	if ip.Is4() {
		network, local = "udp4", net.IPv4(127, 0, 0, 1)
	}
	if !ip.IsLoopback() {
		local = nil
	}
	socket, err := c.options.Runtime.ListenUDP(network, &net.UDPAddr{IP: local})
	if err == nil {
		c.udp = socket
		context.AfterFunc(c.session, func() { _ = socket.Close() })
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
	for !errors.Is(stream.ReadLoop(socket, read), net.ErrClosed) {
		continue // any other error is about one lost datagram
	}
}

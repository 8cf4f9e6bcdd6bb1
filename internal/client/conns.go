package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/player"
	"github.com/snakewire/snakewire/internal/stream"
	"github.com/snakewire/snakewire/internal/trust"
	"github.com/snakewire/snakewire/netproto"
)

// dialWithin allows TCP and TLS their round trips on the slowest link, with losses.
const dialWithin = 12 * time.Second

func (c *Client) dispatch(effects player.Effects) {
	if id := c.player.Main(); id != c.main && c.remotes[id].IsValid() {
		c.main = id
		c.aimDatagrams(c.remotes[id])
	}
	for _, data := range effects.Datagrams {
		if c.socket != nil {
			_, _ = c.socket.WriteToUDPAddrPort(data, c.server) // a failure is one more lost datagram
		}
	}
	for _, id := range effects.Dials {
		ctx, cancel := context.WithTimeout(c.ended, dialWithin)
		c.dials[id] = cancel
		to := c.player.Destination(id)
		c.spawn(func() { c.connect(ctx, id, to) })
	}
	for _, w := range effects.Writes {
		if st := c.streams[w.Conn]; st != nil {
			st.Send(w.Data)
		}
	}
	for _, id := range effects.Closes {
		c.forget(id)
	}
}

func (c *Client) forget(id player.ConnID) {
	if cancel := c.dials[id]; cancel != nil {
		cancel()
		delete(c.dials, id)
	}
	if st := c.streams[id]; st != nil {
		st.Close()
		delete(c.streams, id)
		delete(c.remotes, id)
	}
}

func (c *Client) connect(ctx context.Context, id player.ConnID, to netproto.Server) {
	closed := func(err error) {
		c.do(func(now time.Time) {
			c.forget(id)
			c.player.Closed(now, id, explain(cmp.Or(to.Address, c.options.Address), err))
		})
	}
	conn, err := c.dial(ctx, to)
	if err != nil {
		closed(err)
		return
	}
	c.do(func(now time.Time) {
		st, wanted := stream.New(conn), c.dials[id] != nil
		c.forget(id)
		c.spawn(st.Write)
		c.spawn(func() {
			st.Read(netproto.MaxMessage, func(body []byte) { c.do(func(now time.Time) { c.player.Receive(now, id, body) }) }, closed)
		})
		if !wanted {
			st.Close()
			return
		}
		c.streams[id] = st
		if remote, ok := conn.RemoteAddr().(*net.TCPAddr); ok && c.options.Dial == nil {
			c.remotes[id] = remote.AddrPort()
		}
		c.player.Connected(now, id)
	})
}

func (c *Client) dial(ctx context.Context, to netproto.Server) (net.Conn, error) {
	if c.options.Dial != nil {
		return c.options.Dial(ctx)
	}
	address, verify := c.options.Address, c.verify
	if to.Address != "" {
		var err error
		if address, err = ParseAddress(to.Address); err != nil {
			return nil, classified{err, player.ErrFatal}
		}
		verify = vouchedFor(to)
	}
	dialer := tls.Dialer{NetDialer: &net.Dialer{KeepAlive: -1}, Config: trust.ClientConfig(c.options.Certificate, verify)}
	return dialer.DialContext(ctx, "tcp", address)
}

// vouchedFor passes only the key that a server which the player trusts has named.
func vouchedFor(server netproto.Server) func(trust.Fingerprint) error {
	return func(key trust.Fingerprint) error {
		if key != server.Fingerprint {
			return classified{fmt.Errorf("what answers at %s does not have the key that its fleet vouches for", server.Address), player.ErrFatal}
		}
		return nil
	}
}

// verify holds later connections to the first one's key, since they show the seat token.
func (c *Client) verify(key trust.Fingerprint) error {
	c.mu.Lock()
	pinned := c.pinned
	c.mu.Unlock()
	switch {
	case pinned != nil && *pinned != key:
		return classified{errors.New("the server has gone away, and another answers at its address"), player.ErrFatal}
	case pinned == nil && c.options.Verify != nil:
		if err := c.options.Verify(key); err != nil {
			return classified{err, player.ErrFatal}
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pinned = &key
	return nil
}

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
	socket, err := net.ListenUDP(network, &net.UDPAddr{IP: local})
	if c.socket = socket; err == nil {
		c.spawn(func() { c.readDatagrams(socket) })
	}
}

func (c *Client) readDatagrams(socket *net.UDPConn) {
	buf := make([]byte, netproto.MaxDatagram+1)
	for {
		n, _, err := socket.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			c.do(func(now time.Time) { c.player.Datagram(now, buf[:n]) })
		}
	}
}

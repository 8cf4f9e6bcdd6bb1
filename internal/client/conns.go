package client

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/transport/stream"
	"github.com/snakewire/snakewire/netproto"
)

// A conn is one of the player's connections, from its dial on.
type conn struct {
	cancelDial context.CancelFunc
	stream     *stream.Stream // nil while dialling
	remote     netip.AddrPort // set if datagrams can go there too
}

func (c *Client) dispatch(effects player.Effects) {
	if id := c.player.Main(); id != c.main && c.conns[id] != nil && c.conns[id].remote.IsValid() {
		c.main = id
		c.setUDPPeer(c.conns[id].remote)
	}
	for _, data := range effects.Datagrams {
		if c.udp != nil {
			_, _ = c.udp.WriteToUDPAddrPort(data, c.udpPeer) // a failure is one more lost datagram
		}
	}
	for _, id := range effects.Dials {
		ctx, cancel := context.WithTimeout(c.session, conns.DialTimeout)
		c.conns[id] = &conn{cancelDial: cancel}
		to := c.player.Destination(id)
		c.spawn(func() { c.openConn(ctx, id, to) })
	}
	for _, w := range effects.Writes {
		if open := c.conns[w.Conn]; open != nil {
			open.stream.Send(w.Data)
		}
	}
	for _, id := range effects.Closes {
		c.closeConn(id)
	}
}

func (c *Client) closeConn(id player.ConnID) {
	if open := c.conns[id]; open != nil {
		open.cancelDial()
		if open.stream != nil {
			open.stream.Close()
		}
		delete(c.conns, id)
	}
}

// openConn dials, and starts passing what comes to the player.
func (c *Client) openConn(ctx context.Context, id player.ConnID, to netproto.Server) {
	closed := func(err error) {
		c.do(func(now time.Time) {
			c.closeConn(id)
			c.player.Closed(now, id, explain(cmp.Or(to.Address, c.options.Address), err))
		})
	}
	socket, err := c.dial(ctx, to)
	if err != nil {
		closed(err)
		return
	}
	s := stream.New(socket, c.options.OnPanic)
	c.do(func(now time.Time) {
		open := c.conns[id]
		if open == nil { // the player no longer wants it
			s.Close()
			return
		}
		open.cancelDial()
		open.stream = s
		if remote, ok := socket.RemoteAddr().(*net.TCPAddr); ok && c.options.Dial == nil {
			open.remote = remote.AddrPort()
		}
		c.player.Connected(now, id)
	})
	receive := func(body []byte) { c.do(func(now time.Time) { c.player.Receive(now, id, body) }) }
	c.spawn(func() { s.Read(netproto.MaxMessage, receive, closed) }) // not here, where the handshake has grown the stack
}

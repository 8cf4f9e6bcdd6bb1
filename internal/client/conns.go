package client

import (
	"cmp"
	"context"
	"net"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/transport/stream"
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
		st, wanted := stream.New(conn, c.onPanic), c.dials[id] != nil
		c.forget(id)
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

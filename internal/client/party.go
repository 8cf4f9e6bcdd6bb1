package client

import (
	"context"
	"crypto/tls"
	"errors"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/netproto"
)

// WithPlayer runs f under the client's lock, with the address of its server, and carries out
// the effects. It must not wait.
func (c *Client) WithPlayer(f func(now time.Time, p *player.Player, server netip.Addr)) {
	c.do(func(now time.Time) { f(now, c.player, c.udpPeer.Addr()) })
}

// AskHost asks a party's server who the host is. Where nothing listens, or something with
// another key, the answer is that of an outsider.
func AskHost(ctx context.Context, to netproto.Server, m *netproto.AskHost) (netproto.HostStatus, error) {
	status, err := askHost(ctx, to, m)
	if err == nil {
		return *status, nil
	}
	err = explain(to.Address, err)
	if errors.Is(err, conns.ErrRefused) || errors.Is(err, conns.ErrFatal) {
		err = nil
	}
	return netproto.HostStatus{Role: netproto.Outsider}, err
}

func askHost(ctx context.Context, to netproto.Server, m *netproto.AskHost) (*netproto.HostStatus, error) {
	dialer := tls.Dialer{Config: trust.ClientConfig(nil, requireKey(to))}
	conn, err := dialer.DialContext(ctx, "tcp", to.Address)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	stop := context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })
	defer stop()
	if _, err := conn.Write(netproto.Append(nil, m)); err != nil {
		return nil, err
	}
	body, err := netproto.Read(conn, netproto.MaxCommand)
	if err != nil {
		return nil, err
	}
	answer, err := netproto.Parse(body)
	if status, ok := answer.(*netproto.HostStatus); ok {
		return status, nil
	}
	return nil, errors.Join(errors.New("the answer is not a host's status"), err)
}

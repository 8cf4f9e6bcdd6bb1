package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"

	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/netproto"
)

func (c *Client) dial(ctx context.Context, to netproto.Server) (net.Conn, error) {
	if c.options.Dial != nil {
		return c.options.Dial(ctx)
	}
	address, verify := c.options.Address, c.verify
	if to.Address != "" {
		var err error
		if address, err = hostport.Parse(to.Address); err != nil {
			return nil, classified{err, conns.ErrFatal}
		}
		verify = func(chain trust.Chain) error {
			err := requireKey(to)(chain.Fingerprint())
			if err != nil && !chain.ValidFor(address) {
				return err
			}
			return nil
		}
	}
	dialer := tls.Dialer{NetDialer: &net.Dialer{KeepAlive: -1}, Config: trust.ClientConfigForChain(c.options.Certificate, verify)}
	return c.options.Runtime.DialTLS(ctx, &dialer, address)
}

// requireKey accepts only the key that a trusted server has named for its sibling.
func requireKey(server netproto.Server) func(trust.Fingerprint) error {
	return func(key trust.Fingerprint) error {
		if key != server.Fingerprint {
			return classified{fmt.Errorf("what answers at %s does not have the key that its fleet vouches for", server.Address), conns.ErrFatal}
		}
		return nil
	}
}

// verify pins the first connection's key, since later ones send the seat token. A renewed
// certificate may bring another.
func (c *Client) verify(chain trust.Chain) error {
	c.mu.Lock()
	pinned, key := c.pinnedKey, chain.Fingerprint()
	c.mu.Unlock()
	switch {
	case pinned != nil && *pinned != key && !chain.ValidFor(c.options.Address):
		return classified{errors.New("the server has gone away, and another answers at its address"), conns.ErrFatal}
	case pinned == nil && c.options.Verify != nil:
		err := c.options.Verify(key)
		if changed, ok := errors.AsType[*trust.ChangedError](err); ok && chain.ValidFor(c.options.Address) {
			err = changed.Accept()
		}
		if err != nil {
			return classified{err, conns.ErrFatal}
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pinnedKey = &key
	return nil
}

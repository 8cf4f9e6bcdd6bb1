package load

import (
	"context"
	"crypto/tls"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

// frozenFor outlasts the silence that a server allows.
const frozenFor = 20 * time.Second

// A faultDialer dials for one client, and can cut or freeze its connections. Such a client has no UDP.
type faultDialer struct {
	address string
	key     *tls.Certificate
	frozen  atomic.Bool

	mu    sync.Mutex
	conns []net.Conn
}

func (d *faultDialer) dial(ctx context.Context) (net.Conn, error) {
	if d.frozen.Load() {
		return nil, conns.ErrFatal
	}
	raw, err := (&net.Dialer{KeepAlive: -1}).DialContext(ctx, "tcp", d.address)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.frozen.Load() {
		_ = raw.Close()
		return nil, conns.ErrFatal
	}
	d.conns = append(d.conns, raw)
	return tls.Client(freezable{raw, &d.frozen}, trust.ClientConfig(d.key, func(trust.Fingerprint) error { return nil })), nil
}

// cut closes the connections under the client, which may dial again.
func (d *faultDialer) cut() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, conn := range d.conns {
		_ = conn.Close()
	}
	d.conns = nil
}

// freeze lets nothing more reach the server, and leaves the connections open until cut.
func (d *faultDialer) freeze() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.frozen.Store(true)
	for _, conn := range d.conns {
		_ = conn.SetDeadline(time.Now()) // so that the client stops reading
	}
}

type freezable struct {
	net.Conn
	frozen *atomic.Bool
}

func (c freezable) Write(data []byte) (int, error) {
	if c.frozen.Load() {
		return 0, net.ErrClosed
	}
	return c.Conn.Write(data)
}

func (c freezable) Close() error {
	if c.frozen.Load() {
		return nil
	}
	return c.Conn.Close()
}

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

// frozenFor outlasts the silence that a server puts up with.
const frozenFor = 20 * time.Second

// A wire dials for one client, so that it can be cut under that client. It carries no UDP.
type wire struct {
	address string
	key     *tls.Certificate
	frozen  atomic.Bool

	mu    sync.Mutex
	conns []net.Conn
}

func newWire(address string, key *tls.Certificate) *wire { return &wire{address: address, key: key} }

func (w *wire) dial(ctx context.Context) (net.Conn, error) {
	if w.frozen.Load() {
		return nil, conns.ErrFatal
	}
	raw, err := (&net.Dialer{KeepAlive: -1}).DialContext(ctx, "tcp", w.address)
	if err != nil {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.frozen.Load() {
		_ = raw.Close()
		return nil, conns.ErrFatal
	}
	w.conns = append(w.conns, raw)
	return tls.Client(freezable{raw, &w.frozen}, trust.ClientConfig(w.key, func(trust.Fingerprint) error { return nil })), nil
}

// cut closes the connections under the client, which may dial again.
func (w *wire) cut() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, conn := range w.conns {
		_ = conn.Close()
	}
	w.conns = nil
}

// freeze lets nothing more reach the server, and leaves the connections open until cut.
func (w *wire) freeze() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.frozen.Store(true)
	for _, conn := range w.conns {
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

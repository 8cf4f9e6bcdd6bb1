package fleet_test

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A proxy carries TCP to an address, counts it, and can be cut.
type proxy struct {
	listener net.Listener
	delay    time.Duration // each way
	mu       sync.Mutex
	to       string // empty while it is cut
	conns    []net.Conn
	bytes    atomic.Int64
}

func newProxy(t testing.TB, to string) *proxy { return newSlowProxy(t, to, 0) }

func newSlowProxy(t testing.TB, to string, delay time.Duration) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	c := &proxy{listener: listener, delay: delay, to: to}
	t.Cleanup(c.destroy)
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			c.serve(near)
		}
	}()
	return c
}

func (c *proxy) serve(near net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.to == "" {
		_ = near.Close()
		return
	}
	far, err := net.Dial("tcp", c.to)
	if err != nil {
		_ = near.Close()
		return
	}
	c.conns = append(c.conns, near, far)
	// TCP's own handshake would take a round trip.
	opens := time.Now().Add(2 * c.delay)
	go c.pump(near, far, opens)
	go c.pump(far, near, opens)
}

func (c *proxy) pump(from, to net.Conn, opens time.Time) {
	type chunk struct {
		data []byte
		due  time.Time
	}
	chunks := make(chan chunk, 256)
	defer close(chunks)
	go func() {
		for chunk := range chunks {
			time.Sleep(time.Until(chunk.due))
			_, _ = to.Write(chunk.data)
		}
		_ = to.Close()
	}()
	time.Sleep(time.Until(opens))
	for {
		buf := make([]byte, 4096)
		n, err := from.Read(buf)
		if err != nil {
			return
		}
		c.bytes.Add(int64(n))
		chunks <- chunk{buf[:n], time.Now().Add(c.delay)}
	}
}

func (c *proxy) address() string { return c.listener.Addr().String() }

// forwardTo ends its connections, and forwards new ones to an address, or refuses them if it is empty.
func (c *proxy) forwardTo(to string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.to, c.conns = to, nil
}

func (c *proxy) destroy() {
	_ = c.listener.Close()
	c.forwardTo("")
}

// Package accept is the accept loop of the server's listeners.
package accept

import (
	"errors"
	"net"
	"net/netip"
	"time"
)

// retryAfter is the pause after a failure, as when the process is out of descriptors.
const retryAfter = 50 * time.Millisecond

// Loop gives each new connection to serve, until the listener is closed. Other errors go to failed.
func Loop(listener net.Listener, serve func(net.Conn), failed func(error)) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			failed(err)
			time.Sleep(retryAfter)
		default:
			serve(conn)
		}
	}
}

// RemoteAddr returns the client's address on a TCP connection. IPv4 is never mapped into IPv6.
func RemoteAddr(conn net.Conn) netip.Addr {
	return conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
}

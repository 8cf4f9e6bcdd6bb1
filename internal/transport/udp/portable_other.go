//go:build !linux

package udp

import "net"

func newBackend(conn *net.UDPConn) (backend, error) { return newPortable(conn) }

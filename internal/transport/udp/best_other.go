//go:build !linux

package udp

import "net"

func bestTransfer(conn *net.UDPConn) (transfer, error) { return newPortable(conn) }

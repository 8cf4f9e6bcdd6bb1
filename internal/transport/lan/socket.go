package lan

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"
)

// LocalAddresses returns the addresses that a host gives out for a game that listens on port
// on all of them, best first. There is always at least one.
func LocalAddresses(port uint16) []string {
	all, _ := localNetworks()
	return all.addresses(port)
}

// localNetworks returns the networks of the links that are up and plugged in.
func localNetworks() (networks, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, fmt.Errorf("cannot list the network interfaces: %w", err)
	}
	var all []network
	for _, i := range interfaces {
		if i.Flags&net.FlagUp == 0 || i.Flags&(net.FlagRunning|net.FlagLoopback) == 0 {
			continue
		}
		addrs, _ := i.Addrs() // It may have gone this moment.
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				all = append(all, network{prefix, link{i.Index, i.Name, i.Flags}})
			}
		}
	}
	return ranked(all), nil
}

// sourceFor sends nothing: connecting a UDP socket only looks up the route.
func sourceFor(to netip.AddrPort) netip.Addr {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(to))
	if err != nil {
		return netip.Addr{}
	}
	defer func() { _ = conn.Close() }()
	return conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}

// A datagram is what one of several sockets has read.
type datagram struct {
	at   time.Time
	conn *net.UDPConn
	link link // known only to a browser
	from netip.AddrPort
	data []byte
}

// readLoop passes on what conn reads, until it is closed or ctx ends.
func readLoop(ctx context.Context, conn *net.UDPConn, l link, to chan<- datagram) {
	buffer := make([]byte, 1500)
	for {
		n, from, err := conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			// Windows reports oversize datagrams and lost links here. Neither is the end.
			time.Sleep(10 * time.Millisecond)
			continue
		}
		select {
		case to <- datagram{time.Now(), conn, l, from, append([]byte(nil), buffer[:n]...)}:
		case <-ctx.Done():
			return
		}
	}
}

// send gives up on a link whose queue is stuck, so that the other links are still served.
// A failure is not reported: the next round tries again.
func send(conn *net.UDPConn, data []byte, to netip.AddrPort) {
	_ = conn.SetWriteDeadline(time.Now().Add(20 * time.Millisecond))
	_, _ = conn.WriteToUDPAddrPort(data, to)
}

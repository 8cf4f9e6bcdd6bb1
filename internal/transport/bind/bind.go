// Package bind opens a port to listen on, and makes every system say so when it is not to be had.
package bind

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"runtime"
	"strconv"
	"syscall"

	"github.com/snakewire/snakewire/internal/transport/udp"
)

const (
	// tries is how many ports may turn out to be taken, when any will do.
	tries = 30
	// firstDynamic begins the ports that no service is given.
	firstDynamic = 49152

	// Windows's own numbers, which package syscall does not match to Unix's.
	windowsInUse, windowsReserved = syscall.Errno(10048), syscall.Errno(10013)
)

// overlaps is set where a socket can be bound to every address while another program has the same
// port on IPv4. That program would get our players.
var overlaps = runtime.GOOS != "linux"

// InUse reports whether an error means that another program has the port.
func InUse(err error) bool {
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsInUse)
}

// Reserved reports whether an error means that Windows keeps the port for Hyper-V or WSL, or for
// a program that has asked to have it alone.
func Reserved(err error) bool { return errors.Is(err, windowsReserved) }

// TCP listens on HOST:PORT. Its connections send no keep-alives, which our protocols have of their own.
func TCP(address string) (net.Listener, error) {
	if err := probeIPv4("tcp4", address); err != nil {
		return nil, err
	}
	return (&net.ListenConfig{KeepAlive: -1}).Listen(context.Background(), "tcp", address)
}

// Both opens one port number for TCP and UDP. Port 0 asks for any.
func Both(host, port string) (net.Listener, *udp.Socket, error) { return both(host, port, udp.Listen) }

func both(host, port string, listenUDP func(string) (*udp.Socket, error)) (net.Listener, *udp.Socket, error) {
	listener, socket, err := open(host, port, listenUDP)
	// Windows gives out ports in order, and reserves them by the hundred, for TCP and UDP apart.
	// So its next choice would fail too.
	for try := 1; port == "0" && try < tries && (InUse(err) || Reserved(err)); try++ {
		listener, socket, err = open(host, strconv.Itoa(firstDynamic+rand.N(1<<16-firstDynamic)), listenUDP)
	}
	return listener, socket, err
}

func open(host, port string, listenUDP func(string) (*udp.Socket, error)) (net.Listener, *udp.Socket, error) {
	listener, err := TCP(net.JoinHostPort(host, port))
	if err != nil {
		return nil, nil, err
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	if host != "" && !bound.Addr().IsUnspecified() {
		host = bound.Addr().Unmap().String()
	}
	address := net.JoinHostPort(host, strconv.Itoa(int(bound.Port())))
	var socket *udp.Socket
	if err = probeIPv4("udp4", address); err == nil {
		socket, err = listenUDP(address)
	}
	if err != nil {
		_ = listener.Close()
		return nil, nil, err
	}
	return listener, socket, nil
}

// probeIPv4 fails if address stands for every address, and another program has its port on all of
// IPv4 or on loopback, where a host's own client connects.
func probeIPv4(network, address string) error {
	host, port, _ := net.SplitHostPort(address)
	if !overlaps || port == "0" || host != "" && !net.ParseIP(host).IsUnspecified() {
		return nil
	}
	for _, ip := range []string{"0.0.0.0", "127.0.0.1"} {
		var probe io.Closer
		var err error
		if network == "tcp4" {
			probe, err = net.Listen(network, net.JoinHostPort(ip, port))
		} else {
			probe, err = net.ListenPacket(network, net.JoinHostPort(ip, port))
		}
		if err == nil {
			_ = probe.Close()
		} else if InUse(err) || Reserved(err) {
			return err
		}
	}
	return nil
}

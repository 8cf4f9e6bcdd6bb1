package portmap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net/netip"
	"time"
)

const (
	// leaseTime is how long a mapping outlasts a crash.
	leaseTime = 10 * time.Minute
	// maxTries is how many outside ports are tried for one of ours.
	maxTries = 4
)

// A router speaks one of the two protocols. An error is a refusal, or else there was no
// answer that could be read.
type router interface {
	// address returns the router's outside address, or the zero value if it has none.
	address(ctx context.Context) (netip.Addr, error)
	// add makes or renews a mapping. The router may grant another port than the one wanted.
	add(ctx context.Context, t target, want uint16) (granted uint16, lifetime time.Duration, err error)
	remove(ctx context.Context, t target, outside uint16) error
}

// A target is where a mapping leads on this machine.
type target struct {
	protocol protocol
	port     uint16
}

type protocol string

const (
	tcp protocol = "TCP"
	udp protocol = "UDP"
)

// A refusal is a router's error code.
type refusal int

func (r refusal) Error() string { return fmt.Sprintf("error %d", int(r)) }

func isRefusal(err error) bool { return errors.As(err, new(refusal)) }

// A lease is the mappings on one router.
type lease struct {
	router   router
	method   Method
	route    route
	held     map[target]uint16 // the outside port of each mapping that the router may have
	lifetime time.Duration     // the shortest that the last renewal was granted
}

// renew asks for every mapping, whether or not it is held, so it also mends a router that has
// forgotten them. It prefers the outside ports of last.
func (l *lease) renew(ctx context.Context, ports Ports, last Status) Status {
	s := Status{Method: l.method, Router: l.route.gateway, Local: l.route.local}
	addr, err := l.router.address(ctx)
	if err != nil {
		return s.failed(err)
	}
	if !addr.Is4() || !isPublic(addr) {
		s.State, s.Detail = SharedAddress, "the router has no public address"
		if addr.Is4() && !addr.IsUnspecified() {
			s.Detail = fmt.Sprintf("the router's own address, %s, is not public", addr)
		}
		return s
	}

	l.lifetime = leaseTime
	game := target{tcp, ports.Game}
	want := cmp.Or(last.Public.Port(), ports.Game)
	// The client sends its datagrams to the port that it dialled, so the two must be the same.
	for try := 1; ; try++ {
		if err := l.addAny(ctx, game, want); err != nil {
			return s.failed(err)
		}
		paired, err := l.pair(ctx, game)
		if err != nil {
			return s.failed(err)
		}
		// The game can do without UDP. Once guests have a port, that is better than moving it.
		if paired || try == maxTries || last.TCPOnly {
			s.TCPOnly = !paired
			break
		}
		want = l.portAfter(l.held[game])
	}
	s.State, s.Public = Open, addrPort(addr, l.held[game])

	if ssh := (target{tcp, ports.SSH}); ssh.port != 0 {
		if err := l.addAny(ctx, ssh, cmp.Or(last.SSH.Port(), ports.SSH)); err == nil {
			s.SSH = addrPort(addr, l.held[ssh])
		}
	}
	return s
}

func (s Status) failed(err error) Status {
	s.State, s.Detail = NoRouter, "the router's answer was missing or unreadable"
	if isRefusal(err) {
		s.State, s.Detail = Refused, fmt.Sprintf("%s %v", s.Method, err)
	}
	return s
}

// pair maps UDP on the outside port that TCP has, or not at all.
func (l *lease) pair(ctx context.Context, game target) (bool, error) {
	twin := target{udp, game.port}
	err := l.add(ctx, twin, l.held[game])
	if err != nil && !isRefusal(err) {
		return false, err
	}
	if err == nil && l.held[twin] == l.held[game] {
		return true, nil
	}
	l.remove(ctx, twin)
	return false, nil
}

// addAny tries other ports after any refusal: routers differ in the code for a port that is taken.
func (l *lease) addAny(ctx context.Context, t target, want uint16) error {
	err := l.add(ctx, t, want)
	for try := 1; try < maxTries && isRefusal(err); try++ {
		want = l.portAfter(want)
		err = l.add(ctx, t, want)
	}
	return err
}

func (l *lease) add(ctx context.Context, t target, want uint16) error {
	if l.held[t] != want {
		l.remove(ctx, t)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	granted, lifetime, err := l.router.add(ctx, t, want)
	switch {
	case err == nil:
		l.held[t], l.lifetime = granted, min(l.lifetime, lifetime)
	case !isRefusal(err):
		l.held[t] = want // only the answer may have been lost
	}
	return err
}

func (l *lease) remove(ctx context.Context, t target) {
	outside, ok := l.held[t]
	if !ok {
		return
	}
	if err := l.router.remove(ctx, t, outside); err == nil || isRefusal(err) {
		delete(l.held, t)
	}
}

// portAfter returns the outside port to try next: one above the well-known services, and below
// those that a NAT hands out itself. It differs between machines but not between runs, so that
// an invite holds when the ports are mapped anew.
func (l *lease) portAfter(port uint16) uint16 {
	return 10000 + uint16(crc32.ChecksumIEEE([]byte(netip.AddrPortFrom(l.route.local, port).String()))%22000)
}

// addrPort returns the zero value for port 0.
func addrPort(addr netip.Addr, port uint16) netip.AddrPort {
	if port == 0 {
		return netip.AddrPort{}
	}
	return netip.AddrPortFrom(addr, port)
}

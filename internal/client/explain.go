package client

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"syscall"

	"github.com/snakewire/snakewire/internal/client/player/conns"
)

// A classified error reads as its cause, and is also of a class that the player acts on.
type classified struct {
	cause error
	class error
}

func (e classified) Error() string   { return e.cause.Error() }
func (e classified) Unwrap() []error { return []error{e.cause, e.class} }

// Windows's own numbers, which package syscall does not match to Unix's.
const windowsAborted, windowsReset, windowsRefused = syscall.Errno(10053), syscall.Errno(10054), syscall.Errno(10061)

// explain turns a connection's failure into something that a player can act on.
func explain(address string, err error) error {
	known, isKnown := errors.AsType[classified](err)
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	op, isOp := errors.AsType[*net.OpError](err)
	switch {
	case isKnown:
		return known
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, windowsRefused):
		cause := fmt.Errorf("cannot connect to %s: connection refused; check the address, and that the server is running", address)
		return classified{cause, conns.ErrRefused}
	case isLookup:
		return fmt.Errorf("cannot find the host %q; check its spelling, and that this machine is online", lookup.Name)
	case errors.Is(err, context.DeadlineExceeded), isOp && op.Timeout():
		return fmt.Errorf("%s does not answer; check the address, and that its port is open", address)
	case errors.As(err, new(tls.RecordHeaderError)):
		return fmt.Errorf("what answers at %s is not a Snakewire server; check the port", address)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET),
		errors.Is(err, windowsReset), errors.Is(err, windowsAborted):
		return fmt.Errorf("%s closed the connection; it may be busy, or not a Snakewire server", address)
	case runtime.GOOS == "darwin" && errors.Is(err, syscall.EHOSTUNREACH): // as macOS 15 refuses an app the LAN
		return fmt.Errorf("no route to %s; check the address, and that System Settings allows this terminal under Privacy & Security, Local Network", address)
	case isOp:
		err = op.Err
	}
	return fmt.Errorf("cannot connect to %s: %w", address, err)
}

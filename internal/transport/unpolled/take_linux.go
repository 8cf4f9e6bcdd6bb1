// Package unpolled takes a socket away from Go's poller, which wakes a thread whenever
// something comes in or a datagram has gone out.
package unpolled

import (
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Conn is a socket of package net.
type Conn interface {
	syscall.Conn
	io.Closer
}

// Take closes conn, and returns its socket as a file and as that file's descriptor. It is
// in blocking mode, or the poller would take it back; MSG_DONTWAIT makes one call not wait.
func Take(conn Conn) (file *os.File, fd int, err error) {
	defer func() { _ = conn.Close() }()
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, 0, err
	}
	var copyErr error
	err = raw.Control(func(original uintptr) { fd, copyErr = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	if err = errors.Join(err, os.NewSyscallError("fcntl", copyErr)); err != nil {
		return nil, 0, err
	}
	if err := unix.SetNonblock(fd, false); err != nil {
		return nil, 0, errors.Join(os.NewSyscallError("fcntl", err), unix.Close(fd))
	}
	return os.NewFile(uintptr(fd), "socket"), fd, nil
}

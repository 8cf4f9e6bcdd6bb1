// Package admin carries out the admin commands of the user who runs a server. Each connection to
// its local socket carries one request and its reply, each a line of JSON.
package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/accept"
)

const (
	// maxPath fits the address of a Unix socket on every system.
	maxPath = 100
	// maxRequest is far above the longest announcement.
	maxRequest = 64 << 10
	// timeout allows for a backup to a slow disk.
	timeout = 2 * time.Minute
)

func socketPath(data string) string { return filepath.Join(data, "admin", "socket") }

// Listen opens the socket of a data folder, which the caller must have locked. The socket
// is made inside a folder that only the user can enter, so it is never open to others.
func Listen(data string) (net.Listener, error) {
	path := socketPath(data)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := userfile.Restrict(filepath.Dir(path)); err != nil {
		return nil, err
	}
	_ = os.Remove(path) // a server that was killed leaves it behind
	short, done, err := shorten(path)
	if err != nil {
		return nil, err
	}
	defer done()
	l, err := net.ListenUnix("unix", &net.UnixAddr{Name: short, Net: "unix"})
	if err != nil {
		return nil, err
	}
	l.SetUnlinkOnClose(false)
	_ = os.Chmod(path, 0o600) // the folder is what guards it
	return listener{l, path}, nil
}

type listener struct {
	net.Listener
	path string
}

func (l listener) Close() error {
	_ = os.Remove(l.path)
	return l.Listener.Close()
}

// shorten returns a name for path that fits a socket's address, and is good until done.
func shorten(path string) (short string, done func(), err error) {
	path, err = filepath.Abs(path)
	if err != nil || len(path) <= maxPath {
		return path, func() {}, err
	}
	parent := os.TempDir()
	if len(parent) > maxPath/2 {
		parent = "/tmp"
	}
	temp, err := os.MkdirTemp(parent, "snakewire")
	if err != nil {
		return "", nil, err
	}
	link := filepath.Join(temp, "to")
	done = func() { _, _ = os.Remove(link), os.Remove(temp) }
	if err := os.Symlink(filepath.Dir(path), link); err != nil {
		done()
		return "", nil, err
	}
	return filepath.Join(link, filepath.Base(path)), done, nil
}

// Serve answers requests until ctx ends, and closes the listener.
func (a Handler) Serve(ctx context.Context, l net.Listener) {
	var conns sync.WaitGroup
	defer conns.Wait()
	conns.Go(func() { <-ctx.Done(); _ = l.Close() })
	serve := func(conn net.Conn) { conns.Go(func() { a.serveConn(ctx, conn) }) }
	accept.Loop(l, serve, func(error) {})
}

func (a Handler) serveConn(ctx context.Context, conn net.Conn) {
	_ = conn.SetDeadline(time.Now().Add(timeout))
	// A reply to "drain" may still be on its way when the server stops.
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(time.Second)) })()
	var request Request
	reply := Reply{Error: "the server cannot read that request"}
	if err := json.NewDecoder(io.LimitReader(conn, maxRequest)).Decode(&request); err == nil {
		reply = a.handle(request)
	}
	_ = json.NewEncoder(conn).Encode(reply)
	hangUp := func() { _ = conn.Close() }
	if request.Verb == Suspend && reply.Error == "" {
		context.AfterFunc(a.Released, hangUp)
	} else {
		hangUp()
	}
}

// Send sends a request to the server that owns a data folder. A refusal is an error.
// After [Suspend] it returns only once the server has stopped, so that the next one can start.
func Send(data string, request Request) (reply Reply, err error) {
	short, done, err := shorten(socketPath(data))
	if err != nil {
		return reply, err
	}
	conn, err := net.DialTimeout("unix", short, timeout)
	done()
	switch {
	case errors.Is(err, fs.ErrPermission):
		return reply, fmt.Errorf("only the user who runs the server may open %s; run this as that user", socketPath(data))
	case err != nil:
		return reply, fmt.Errorf("no server is running with the data folder %s; start one, or name its folder with --data", data)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(timeout))
	if err = json.NewEncoder(conn).Encode(request); err == nil {
		err = json.NewDecoder(conn).Decode(&reply)
	}
	if err != nil {
		return reply, fmt.Errorf("the server did not answer: %w", err)
	}
	if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	if request.Verb == Suspend {
		_ = conn.SetDeadline(time.Time{}) // a fleet's server may have rounds to finish
		_, _ = io.Copy(io.Discard, conn)
	}
	return reply, nil
}

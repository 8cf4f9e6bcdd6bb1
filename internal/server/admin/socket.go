// Package admin lets a server's own user keep order on it, over a local socket. A connection
// carries one request and its reply, each a line of JSON.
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
)

const (
	// maxPath fits the address of a Unix socket on every system.
	maxPath = 100
	// maxRequest is far above the longest announcement.
	maxRequest = 64 << 10
	// answerWithin allows for a backup to a slow disk.
	answerWithin = 2 * time.Minute
	// retryAfter rests a listener that fails, as when the process is out of descriptors.
	retryAfter = 100 * time.Millisecond
)

func socketPath(data string) string { return filepath.Join(data, "admin", "socket") }

// Listen opens the socket of a data folder, which the caller must have locked. The socket
// is made inside a folder that only the user can enter, so it is never open to others.
func Listen(data string) (net.Listener, error) {
	path := socketPath(data)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := os.Chmod(filepath.Dir(path), 0o700); err != nil {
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
	if path, err = filepath.Abs(path); err != nil || len(path) <= maxPath {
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
func (d Desk) Serve(ctx context.Context, l net.Listener) {
	var answering sync.WaitGroup
	defer answering.Wait()
	answering.Go(func() { <-ctx.Done(); _ = l.Close() })
	for ctx.Err() == nil {
		conn, err := l.Accept()
		if err != nil {
			if ctx.Err() == nil {
				time.Sleep(retryAfter)
			}
			continue
		}
		answering.Go(func() {
			defer func() { _ = conn.Close() }()
			_ = conn.SetDeadline(time.Now().Add(answerWithin))
			// A reply to "drain" may still be on its way when the server stops.
			defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now().Add(time.Second)) })()
			var request Request
			reply := Reply{Error: "the server cannot read that request"}
			if json.NewDecoder(io.LimitReader(conn, maxRequest)).Decode(&request) == nil {
				reply = d.answer(request)
			}
			_ = json.NewEncoder(conn).Encode(reply)
		})
	}
}

// Ask sends a request to the server that owns a data folder. A refusal is an error.
func Ask(data string, request Request) (reply Reply, err error) {
	short, done, err := shorten(socketPath(data))
	if err != nil {
		return reply, err
	}
	conn, err := net.DialTimeout("unix", short, answerWithin)
	switch done(); {
	case errors.Is(err, fs.ErrPermission):
		return reply, fmt.Errorf("only the user who runs the server may open %s; run this as that user", socketPath(data))
	case err != nil:
		return reply, fmt.Errorf("no server is running with the data folder %s; start one, or name its folder with --data", data)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(answerWithin))
	if err = json.NewEncoder(conn).Encode(request); err == nil {
		err = json.NewDecoder(conn).Decode(&reply)
	}
	if err != nil {
		return reply, fmt.Errorf("the server did not answer: %w", err)
	}
	if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}

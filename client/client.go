package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"sync"

	"github.com/snakewire/snakewire/game"
	driver "github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/lobby"
)

// ErrClosed is returned by a client that has been closed.
var ErrClosed = errors.New("the client is closed")

// Options say who is playing. Each may be empty.
type Options struct {
	// Name is shown to the other players. The default is Key, or else the user's login name.
	Name string
	// Key names a key of this player's own, and so a rating of its own. It is a word of up to 32
	// letters, digits, - and _. The key is made on its first use, and kept in the user's data
	// folder. The default is the key with which the user plays.
	Key string
	// Password is the server's.
	Password string
	// Record is a file for a replay of the first match. Later ones go beside it, as NAME-2.EXT and so on.
	Record string
	// OnProblem is told of trouble that does not stop play, from any goroutine. It must not block
	// or call the client. The default prints to the standard logger.
	OnProblem func(error)
}

// A Client is one session with a server. It replaces lost connections by itself. Its methods may
// be called from any goroutine. Where the server refuses, the error is a [lobby.Refusal].
type Client struct {
	session   *remote.Session
	onProblem func(error)
	close     func() error

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced at each change
	ended    error
	watching bool
}

// Dial connects to HOST, HOST:PORT or an invite. The context ends only the wait.
//
// It trusts the key that a server shows first, and afterwards refuses any other. If a program with
// the same name and key was killed there in the last minute, the client is back in its seat.
func Dial(ctx context.Context, address string, o Options) (*Client, error) {
	if err := cmp.Or(remote.CheckKey(o.Key), checkName(o.Name), checkPassword(o.Password)); err != nil {
		return nil, err
	}
	if o.OnProblem == nil {
		o.OnProblem = func(err error) { log.Println("snakewire:", err) }
	}
	who := driver.Options{Address: address, Name: text.Name(cmp.Or(o.Name, o.Key, remote.UserName())), Colour: game.Colours, Password: o.Password}
	finishRecording := func() error { return nil }
	if o.Record != "" {
		recorder, err := replay.NewRecorder(replay.Options{File: o.Record})
		if err != nil {
			return nil, err
		}
		who.Recorder, finishRecording = recorder, recorder.Close
	}
	session, err := remote.Open(ctx, &remote.Dialer{Key: o.Key, OnProblem: o.OnProblem}, who)
	if err != nil {
		return nil, cmp.Or(err, finishRecording())
	}
	c := &Client{session: session, onProblem: o.OnProblem, changed: make(chan struct{})}
	c.close = sync.OnceValue(func() error {
		session.Close()
		c.broadcast(ErrClosed)
		return finishRecording()
	})
	go c.relayChanges()
	if session.Resumed() {
		if err := c.await(ctx, func(v player.View) bool { return v.Room != nil || len(v.Notices) > 0 }); err != nil {
			return nil, cmp.Or(err, c.Close())
		}
	}
	return c, nil
}

// Close says goodbye, which frees the seat. It fails only if the recording could not be saved.
func (c *Client) Close() error { return c.close() }

func checkName(name string) error {
	if name != "" && text.Name(name) == "" {
		return fmt.Errorf("the name %q needs at least one character that shows", name)
	}
	return nil
}

func checkPassword(password string) error {
	if len(password) > lobby.MaxPassword {
		return fmt.Errorf("a password has at most %d bytes", lobby.MaxPassword)
	}
	return nil
}

// relayChanges passes the driver's signal, which wakes one goroutine, to all that wait.
func (c *Client) relayChanges() {
	err := c.session.Await(context.Background(), func(player.View) bool {
		c.broadcast(nil)
		return false
	}, nil)
	if errors.Is(err, context.Canceled) {
		err = ErrClosed
	}
	c.broadcast(err)
}

func (c *Client) broadcast(ended error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.changed)
	c.changed, c.ended = make(chan struct{}), cmp.Or(c.ended, ended)
}

// changes returns a channel that is closed at the next change, and why the session has ended, if it has.
func (c *Client) changes() (<-chan struct{}, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.changed, c.ended
}

// await returns nil once done holds for the overview. It fails when ctx or the session ends.
func (c *Client) await(ctx context.Context, done func(player.View) bool) error {
	for {
		changed, ended := c.changes()
		if done(c.session.Overview()) {
			return nil
		}
		if ended != nil {
			return ended
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		}
	}
}

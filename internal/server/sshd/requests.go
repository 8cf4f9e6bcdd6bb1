package sshd

import (
	"sync"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// maxEnv is longer than any locale's name.
const maxEnv = 64

// openChannel accepts the connection's first session, and no other.
func (c *clientConn) openChannel(srv *ssh.Server, sshConn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	if c.hasChannel.Swap(true) {
		_ = offer.Reject(gossh.Prohibited, "a connection has one session; turn ControlMaster off for this host")
		return
	}
	defer c.end(nil)
	c.guard(func() { ssh.DefaultSessionHandler(srv, sshConn, filteredChannel{offer, c}, ctx) })
}

// A filteredChannel shows the library only the requests that start a game. Left to itself, it
// would agree to agent forwarding, keep any number of variables, and race on the window's size.
type filteredChannel struct {
	gossh.NewChannel
	conn *clientConn
}

func (f filteredChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := f.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	passed := make(chan *gossh.Request)
	go func() {
		defer close(passed)
		for request := range requests {
			pass, agree := f.conn.term.filter(request.Type, request.Payload)
			if !pass {
				_ = request.Reply(agree, nil)
				continue
			}
			select {
			case passed <- request:
			case <-f.conn.connected.Done():
			}
		}
	}()
	return channel, passed, nil
}

// A termState is what a client has said of its terminal. It applies to that session alone.
type termState struct {
	// resized holds the latest size, until it is taken.
	resized chan ssh.Window
	env     *sync.Map // of a few names
}

func newTermState() termState { return termState{make(chan ssh.Window, 1), new(sync.Map)} }

// filter says whether a request is for the library, and otherwise how to answer it.
func (t termState) filter(kind string, payload []byte) (pass, agree bool) {
	switch kind {
	case "shell", "exec":
		return true, false
	case "pty-req":
		var pty struct {
			Term string
			Rest []byte `ssh:"rest"`
		}
		return gossh.Unmarshal(payload, &pty) == nil, false
	case "window-change":
		var size struct{ Columns, Rows, Width, Height uint32 }
		if gossh.Unmarshal(payload, &size) != nil {
			return false, false
		}
		select {
		case <-t.resized:
		default:
		}
		t.resized <- ssh.Window{Width: int(size.Columns), Height: int(size.Rows)}
		return false, true
	case "env":
		var env struct{ Name, Value string }
		if gossh.Unmarshal(payload, &env) != nil || len(env.Value) > maxEnv {
			return false, false
		}
		switch env.Name {
		case "LC_ALL", "LC_CTYPE", "LANG", "NO_COLOR":
			t.env.Store(env.Name, env.Value)
			return false, true
		}
	}
	return false, false
}

func (t termState) getenv(name string) string {
	value, _ := t.env.Load(name)
	text, _ := value.(string)
	return text
}

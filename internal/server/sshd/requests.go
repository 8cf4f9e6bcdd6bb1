package sshd

import (
	"strings"
	"sync"

	"github.com/gliderlabs/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// maxEnv is longer than any locale's name.
const maxEnv = 64

// openChannel accepts the connection's first session, and no other.
func (v *visit) openChannel(srv *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	if v.hasChannel.Swap(true) {
		_ = offer.Reject(gossh.Prohibited, "a connection has one session; turn ControlMaster off for this host")
		return
	}
	defer v.end(nil)
	v.guard(func() { ssh.DefaultSessionHandler(srv, conn, siftedChannel{offer, v}, ctx) })
}

// A siftedChannel shows the library only the requests that start a game. Left to itself, it
// would agree to agent forwarding, keep any number of variables, and race on the window's size.
type siftedChannel struct {
	gossh.NewChannel
	visit *visit
}

func (c siftedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	passed := make(chan *gossh.Request)
	go func() {
		defer close(passed)
		for request := range requests {
			if pass, agree := c.visit.wishes.sift(request.Type, request.Payload); !pass {
				_ = request.Reply(agree, nil)
				continue
			}
			select {
			case passed <- request:
			case <-c.visit.gone.Done():
			}
		}
	}()
	return channel, passed, nil
}

// wishes are what a visitor has said of their terminal. They concern that session alone.
type wishes struct {
	// resized holds the latest size, until it is taken.
	resized chan ssh.Window
	env     *sync.Map // of a few names
}

func newWishes() wishes { return wishes{make(chan ssh.Window, 1), new(sync.Map)} }

// sift says whether a request is for the library, and otherwise how to answer it.
func (w wishes) sift(kind string, payload []byte) (pass, agree bool) {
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
		case <-w.resized:
		default:
		}
		w.resized <- ssh.Window{Width: int(size.Columns), Height: int(size.Rows)}
		return false, true
	case "env":
		var env struct{ Name, Value string }
		if gossh.Unmarshal(payload, &env) != nil || len(env.Value) > maxEnv {
			return false, false
		}
		switch env.Name {
		case "LC_ALL", "LC_CTYPE", "LANG", "NO_COLOR":
			w.env.Store(env.Name, env.Value)
			return false, true
		}
	}
	return false, false
}

func (w wishes) getenv(name string) string {
	value, _ := w.env.Load(name)
	text, _ := value.(string)
	return text
}

// ascii reports whether the visitor's locale rules UTF-8 out. Many clients send none.
func (w wishes) ascii() bool {
	for _, name := range [...]string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := strings.ToUpper(w.getenv(name)); locale != "" {
			return locale == "C" || locale == "POSIX" || strings.Contains(locale, ".") && !strings.Contains(locale, ".UTF")
		}
	}
	return false
}

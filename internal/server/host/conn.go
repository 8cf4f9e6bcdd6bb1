package host

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/snakewire/snakewire/internal/server/host/timers"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// helloWithin allows for a few lost segments on the slowest link.
	helloWithin = 10 * time.Second
	// silenceLimit is how long a connection may be silent before it is dropped.
	silenceLimit = 15 * time.Second
	// skippedBeforeHello leaves room for what a later release may send first.
	skippedBeforeHello = 8
)

// A conn is one TCP connection. It belongs to a session once it has said hello.
type conn struct {
	host         *Host
	id           ConnID
	caller       Caller
	session      *session
	heard, wrote time.Time
	helloTimer   timers.Timer
	skipped      int // messages of unknown kinds, before hello
}

func refuse(code lobby.Code, format string, args ...any) lobby.Refusal {
	return lobby.Refusal{Code: code, Text: fmt.Sprintf(format, args...)}
}

// send does nothing on a connection that is nil, so callers need not check.
func (c *conn) send(now time.Time, m netproto.Message) {
	if c == nil {
		return
	}
	framed, err := netproto.Encode(make([]byte, 0, 32), m)
	if err != nil {
		c.host.log(Event{What: "message not sent", Detail: err.Error(), Fault: true})
		return
	}
	c.write(now, framed)
}

func (c *conn) write(now time.Time, framed []byte) {
	if c != nil {
		c.wrote = now
		c.host.effects.Writes = append(c.host.effects.Writes, Write{c.id, framed})
	}
}

func (c *conn) receive(now time.Time, body []byte) {
	c.heard = now
	m, err := netproto.Parse(body)
	hello, isHello := m.(*netproto.Hello)
	question, isQuestion := m.(*netproto.AskHost)
	switch {
	case err != nil:
		c.fail(now, refuse(lobby.Malformed, "%v", err))
	case c.session != nil:
		c.session.receive(now, c, m)
	case isHello:
		if err := c.host.receiveHello(now, c, hello); err != nil {
			c.fail(now, err)
		}
	case isQuestion:
		c.host.answerAskHost(now, c, question)
	case m == nil && c.skipped < skippedBeforeHello:
		c.skipped++
	default:
		c.fail(now, refuse(lobby.OutOfOrder, "the first message must be hello"))
	}
}

func (c *conn) helloTimedOut(now time.Time) {
	c.fail(now, refuse(lobby.OutOfOrder, "no hello came within %s", text.Duration(helloWithin)))
}

// fail ends the connection, and tells the client why if the cause is one that it can
// act on. Its session is held, as after any drop.
func (c *conn) fail(now time.Time, cause error) {
	if errors.Is(cause, netproto.ErrTooLong) {
		cause = refuse(lobby.Malformed, "%v", cause)
	}
	if why, refused := errors.AsType[lobby.Refusal](cause); refused {
		c.send(now, &netproto.Bye{Refusal: why})
	}
	s := c.session
	c.close()
	if s != nil {
		s.detach(now, c)
	}
}

// bye closes the connection with a reason, and leaves its session to the caller.
func (c *conn) bye(now time.Time, why lobby.Refusal) {
	c.send(now, &netproto.Bye{Refusal: why})
	c.close()
}

func (c *conn) close() {
	if c != nil {
		c.session = nil
		c.host.timers.Stop(&c.helloTimer)
		delete(c.host.conns, c.id)
		c.host.effects.Closes = append(c.host.effects.Closes, c.id)
	}
}

// keepAlive sends a keep-alive if one is due, and returns when the next one is.
func (c *conn) keepAlive(now time.Time) time.Time {
	if c == nil {
		return time.Time{}
	}
	if now.Sub(c.wrote) >= sender.KeepAlive {
		c.send(now, &netproto.KeepAlive{})
	}
	return c.wrote.Add(sender.KeepAlive)
}

func (c *conn) silent(now time.Time) bool { return c != nil && now.Sub(c.heard) >= silenceLimit }

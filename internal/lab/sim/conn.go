package sim

import (
	"io"
	"time"

	"github.com/snakewire/snakewire/netproto"
)

// TLS is not run: its handshake is three flights of about these sizes, and each record
// is counted with its overhead.
const (
	clientHelloBytes = 1400
	serverHelloBytes = 1800
	finishedBytes    = 450

	firstSYNTimeout = time.Second
)

// An end is one side of a connection, as a program sees it.
type end struct {
	out    *pipe
	unread []byte
	// handshake is how many bytes of TLS are still to come, and then what they set off.
	handshake int
	shaken    func()
	receive   func(body []byte)
	ended     func(error)
	closed    bool
}

func (e *end) listen(in *pipe) {
	in.deliver = e.take
	in.ended = func() {
		if !e.closed && e.ended != nil {
			e.ended(io.EOF)
		}
		e.close()
	}
}

func (e *end) take(data []byte) {
	for e.handshake > 0 && len(data) > 0 && !e.closed {
		n := min(e.handshake, len(data))
		if e.handshake, data = e.handshake-n, data[n:]; e.handshake == 0 {
			e.shaken()
		}
	}
	for e.unread = append(e.unread, data...); !e.closed; {
		body, rest, _ := netproto.Cut(e.unread, netproto.MaxMessage) // no length is above that
		if body == nil {
			return // the rest is on its way
		}
		e.unread = rest
		e.receive(body)
	}
}

func (e *end) close() {
	if e.closed = true; e.out != nil {
		e.out.close()
	}
}

// dial makes a connection. Each side's function is called when its handshake is done.
func (l *Link) dial(connected func(), accepted func(*end)) *end {
	client := &end{handshake: serverHelloBytes}
	era := l.tcpEra
	establish := func() {
		if client.out != nil || client.closed {
			return
		}
		server := &end{out: newPipe(&l.down, &l.up), handshake: clientHelloBytes}
		client.out = newPipe(&l.up, &l.down)
		client.out.era, server.out.era = era, era
		client.listen(server.out)
		server.listen(client.out)
		server.shaken = func() {
			server.handshake, server.shaken = finishedBytes, func() { accepted(server) }
			server.out.write(make([]byte, serverHelloBytes))
		}
		client.shaken = func() {
			client.out.write(make([]byte, finishedBytes))
			connected()
		}
		client.out.write(make([]byte, clientHelloBytes))
	}
	var syn func(timeout time.Duration)
	syn = func(timeout time.Duration) {
		if client.out == nil && !client.closed {
			l.up.segment(0, era, func() { l.down.segment(0, era, establish) })
			l.world.After(timeout, func() { syn(2 * timeout) })
		}
	}
	syn(firstSYNTimeout)
	return client
}

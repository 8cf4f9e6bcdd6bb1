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

// An endpoint is one side of a connection, as a program sees it.
type endpoint struct {
	out    *pipe
	unread []byte
	// handshake is how many bytes of the TLS flight are still to come, and flightDone is called at 0.
	handshake  int
	flightDone func()
	receive    func(body []byte)
	ended      func(error)
	closed     bool
}

func (e *endpoint) listen(in *pipe) {
	in.deliver = e.read
	in.ended = func() {
		if !e.closed && e.ended != nil {
			e.ended(io.EOF)
		}
		e.close()
	}
}

func (e *endpoint) read(data []byte) {
	for e.handshake > 0 && len(data) > 0 && !e.closed {
		n := min(e.handshake, len(data))
		e.handshake, data = e.handshake-n, data[n:]
		if e.handshake == 0 {
			e.flightDone()
		}
	}
	e.unread = append(e.unread, data...)
	for !e.closed {
		body, rest, _ := netproto.Cut(e.unread, netproto.MaxMessage) // no length is above that
		if body == nil {
			return // the rest is on its way
		}
		e.unread = rest
		e.receive(body)
	}
}

func (e *endpoint) close() {
	e.closed = true
	if e.out != nil {
		e.out.close()
	}
}

// dial makes a connection. Each side's function is called when its handshake is done.
func (l *Link) dial(connected func(), accepted func(*endpoint)) *endpoint {
	client := &endpoint{handshake: serverHelloBytes}
	generation := l.tcpGeneration
	establish := func() {
		if client.out != nil || client.closed {
			return
		}
		server := &endpoint{out: newPipe(&l.down, &l.up), handshake: clientHelloBytes}
		client.out = newPipe(&l.up, &l.down)
		client.out.generation, server.out.generation = generation, generation
		client.listen(server.out)
		server.listen(client.out)
		server.flightDone = func() {
			server.handshake, server.flightDone = finishedBytes, func() { accepted(server) }
			server.out.write(make([]byte, serverHelloBytes))
		}
		client.flightDone = func() {
			client.out.write(make([]byte, finishedBytes))
			connected()
		}
		client.out.write(make([]byte, clientHelloBytes))
	}
	var syn func(timeout time.Duration)
	syn = func(timeout time.Duration) {
		if client.out == nil && !client.closed {
			l.up.segment(0, generation, func() { l.down.segment(0, generation, establish) })
			l.world.After(timeout, func() { syn(2 * timeout) })
		}
	}
	syn(firstSYNTimeout)
	return client
}

package server

import (
	"errors"
	"net"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/stream"
	"github.com/snakewire/snakewire/netproto"
)

// Attach serves a connection that is already encrypted or in this process, and whose caller is known.
func (s *Server) Attach(conn net.Conn, caller host.Caller) {
	var id host.ConnID
	caller.Outside = s.options.Outside != nil && s.options.Outside(caller.Addr)
	st := s.group.Stream(conn, s.options.OnPanic)
	s.do(func(now time.Time) {
		if s.stopped.Err() != nil {
			return
		}
		s.lastConn++
		id = s.lastConn
		s.streams[id] = st
		s.host.Open(now, id, caller)
		s.spawn(func() { s.read(id, st) })
	})
	if id == 0 {
		_ = conn.Close()
	}
}

// A received is a message on its way to the host. Its body is valid until handled is signalled.
type received struct {
	conn    host.ConnID
	body    []byte
	handled wait.Signal
}

func (s *Server) read(id host.ConnID, st *stream.Stream) {
	handled := wait.NewSignal()
	st.Read(netproto.MaxCommand,
		func(body []byte) {
			select {
			case s.inbox <- received{id, body, handled}:
				<-handled
			case <-s.stopped.Done():
			}
		},
		func(err error) {
			s.do(func(now time.Time) {
				s.host.Closed(now, id, err)
				if errors.Is(err, stream.ErrBacklog) {
					s.counts.Backlogs++
				}
			})
		})
}

// readInbox calls the host for all connections. So only one of them at a time waits for the lock,
// and cannot starve the datagrams or the timer. And their own stacks stay at half the size.
func (s *Server) readInbox() {
	for r := range wait.Each(s.stopped, s.inbox) {
		s.receive(r)
	}
}

func (s *Server) receive(r received) {
	defer r.handled.Send() // even after a panic
	s.do(func(now time.Time) { s.host.Receive(now, r.conn, r.body) })
}

package sim

import (
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/sender"
)

// botTime is how long a room's bots take.
const botTime = time.Millisecond

// A Server drives the host.
type Server struct {
	process
	Host *host.Host

	without  sender.Without
	conns    map[host.ConnID]*endpoint
	lastConn host.ConnID
	timer    timer
	matches  []*game.State // at the last audit
}

func newServer(w *World, h *host.Host, without sender.Without) *Server {
	s := &Server{process: process{world: w}, Host: h, without: without, conns: map[host.ConnID]*endpoint{}}
	s.timer = timer{world: w, fire: func() { s.Do(func(time.Time) {}) }}
	return s
}

// Do calls the host and carries out the effects.
func (s *Server) Do(call func(now time.Time)) {
	s.run(func() {
		now := epoch.Add(s.world.now - s.slept)
		call(now)
		s.Host.Advance(now)
		s.dispatch(s.Host.TakeEffects())
		if wake := s.Host.Wake(); wake.IsZero() {
			s.timer.stop()
		} else {
			s.timer.reset(wake.Sub(now))
		}
		s.world.auditServer(s)
	})
}

func (s *Server) dispatch(effects host.Effects) {
	for _, w := range effects.Writes {
		if e := s.conns[w.Conn]; e != nil {
			e.out.write(w.Data)
		}
	}
	for _, id := range effects.Closes {
		if e := s.conns[id]; e != nil {
			e.close()
			delete(s.conns, id)
		}
	}
	for _, d := range effects.Datagrams {
		c, generation := s.world.clientAt(d.To.Remote)
		c.Link.down.datagram(len(d.Data), generation, func() { c.receiveDatagram(d.Data) })
	}
	for _, job := range effects.BotJobs {
		job.Run(func() bool { return false })
		s.world.After(botTime, func() { s.Do(job.Finish) })
	}
	for _, e := range effects.Events {
		if e.Fault {
			s.world.fail("the server logged a fault: %s: %s", e.What, e.Detail)
		}
	}
}

func (s *Server) accept(e *endpoint, from host.Caller) {
	s.lastConn++
	id := s.lastConn
	s.conns[id] = e
	e.receive = func(body []byte) { s.Do(func(now time.Time) { s.Host.Receive(now, id, body) }) }
	e.ended = func(err error) { s.Do(func(now time.Time) { s.Host.Closed(now, id, err) }) }
	s.Do(func(now time.Time) { s.Host.Open(now, id, from) })
}

// address gives a client one from the range kept for benchmarks. Its port is the generation.
func address(client, generation int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{198, 18, byte(client >> 8), byte(client)}), uint16(1+generation))
}

func (w *World) clientAt(a netip.AddrPort) (c *Client, generation int) {
	ip := a.Addr().As4()
	return w.Clients[int(ip[2])<<8|int(ip[3])], int(a.Port()) - 1
}

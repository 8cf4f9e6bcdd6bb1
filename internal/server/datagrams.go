package server

import (
	"time"

	"github.com/snakewire/snakewire/internal/host"
	"github.com/snakewire/snakewire/internal/udp"
)

const (
	// With a crowd of connections, datagrams are left to gather for a moment. Waking for
	// each one costs more than handling it, and the clients' margins take up the delay.
	crowd     = 64
	gatherFor = 2 * time.Millisecond
	// behindAfter is how long moves may pile up with no harm, since catch-up time covers it.
	behindAfter = 25 * time.Millisecond
)

func (s *Server) readDatagrams() {
	var caughtUp time.Time
	for {
		packets, err := s.socket.Read()
		if s.stopped.Err() != nil {
			return
		}
		if err != nil {
			s.complain.Do(func() { s.options.Log.Warn("cannot read datagrams", "error", err) })
			time.Sleep(retryAfter)
		}
		crowded, drained := false, len(packets) < udp.Batch
		s.do(func(now time.Time) {
			taken := 0
			for _, p := range packets {
				if s.host.Datagram(now, host.Route(p.Route), p.Data) {
					taken++
				}
			}
			// A flood of junk is no overload: copies and the tunnel are what get moves past it.
			if drained || taken < udp.Batch/2 {
				caughtUp = now
			} else if now.Sub(caughtUp) > behindAfter {
				s.host.FellBehind(now)
			}
			crowded = len(s.streams) >= crowd
		})
		if crowded && drained {
			time.Sleep(gatherFor)
		}
	}
}

package server

import (
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/udp"
)

const (
	// With a crowd of connections, datagrams are left to gather for a moment. Waking for
	// each one costs more than handling it, and the clients' margins take up the delay.
	crowd     = 64
	gatherFor = 2 * time.Millisecond
	// behindAfter is how long moves may pile up with no harm, since catch-up time covers it.
	behindAfter = 25 * time.Millisecond
	// leastMoves is half of a full read. With fewer, what is piling up is junk.
	leastMoves = 64
)

func (s *Server) readDatagrams() {
	var in intake
	for {
		packets, err := s.socket.Read()
		if s.stopped.Err() != nil {
			return
		}
		if err != nil {
			s.complain.Do(func() { s.options.Log.Warn("cannot read datagrams", "error", err) })
			time.Sleep(retryAfter)
		}
		crowded, left := false, s.socket.Backlog()
		s.do(func(now time.Time) {
			taken := 0
			for _, p := range packets {
				if s.host.Datagram(now, host.Route(p.Route), p.Data) {
					taken++
				}
			}
			if in.behind(now, left, taken) {
				s.host.FellBehind(now)
			}
			crowded = len(s.streams) >= crowd
		})
		if crowded && left == udp.Drained {
			time.Sleep(gatherFor)
		}
	}
}

// An intake notices that moves are piling up unread.
type intake struct{ caughtUp time.Time }

// behind takes what a read left, and how many of its datagrams were the players'. A flood of
// junk is no overload: copies and the tunnel are what get moves past it.
func (in *intake) behind(now time.Time, left udp.Backlog, taken int) bool {
	if left != udp.Lasting || taken < leastMoves {
		in.caughtUp = now
	}
	return now.Sub(in.caughtUp) > behindAfter
}

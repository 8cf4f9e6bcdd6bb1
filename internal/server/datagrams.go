package server

import (
	"time"

	"github.com/snakewire/snakewire/internal/host"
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
	in := intake{batch: s.socket.Batch()}
	for {
		packets, err := s.socket.Read()
		if s.stopped.Err() != nil {
			return
		}
		if err != nil {
			s.complain.Do(func() { s.options.Log.Warn("cannot read datagrams", "error", err) })
			time.Sleep(retryAfter)
		}
		crowded := false
		s.do(func(now time.Time) {
			taken := 0
			for _, p := range packets {
				if s.host.Datagram(now, host.Route(p.Route), p.Data) {
					taken++
				}
			}
			if in.behind(now, len(packets), taken) {
				s.host.FellBehind(now)
			}
			crowded = len(s.streams) >= crowd
		})
		if crowded && in.drained(len(packets)) {
			time.Sleep(gatherFor)
		}
	}
}

// An intake judges from the sizes of reads whether more datagrams are waiting. Where they are
// read one at a time it cannot tell, and neither rests nor cries overload.
type intake struct {
	batch    int
	caughtUp time.Time
}

func (in *intake) drained(read int) bool { return in.batch > 1 && read < in.batch }

// behind takes how many datagrams a read brought, and how many of them were the players'. A
// flood of junk is no overload: copies and the tunnel are what get moves past it.
func (in *intake) behind(now time.Time, read, taken int) bool {
	if in.batch == 1 || read < in.batch || taken < in.batch/2 {
		in.caughtUp = now
	}
	return now.Sub(in.caughtUp) > behindAfter
}

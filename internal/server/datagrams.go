package server

import (
	"log/slog"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/udp"
)

const (
	// retryAfter is the pause after a read fails.
	retryAfter = 50 * time.Millisecond
	// With manyConns connections, datagrams are left to gather, and for longer with more. Waking
	// for each one costs more than handling it, and the clients' margins take up the delay.
	manyConns                    = 64
	minBatchDelay, maxBatchDelay = 2 * time.Millisecond, 4 * time.Millisecond
	batchDelayPerConn            = 16 * time.Microsecond
	// behindAfter is how long moves may pile up with no harm, since catch-up time covers it.
	behindAfter = 25 * time.Millisecond
	// minMoves is half of a full read. With fewer, what is piling up is junk.
	minMoves = 64
)

func (s *Server) readDatagrams() {
	var watch backlogWatch
	for {
		packets, err := s.socket.Read()
		if s.stopped.Err() != nil {
			return
		}
		if err != nil {
			s.warnRarely("cannot read datagrams", slog.Any("error", err))
			time.Sleep(retryAfter)
		}
		conns, left := 0, s.socket.Backlog()
		s.do(func(now time.Time) {
			taken := 0
			for _, p := range packets {
				if s.host.Datagram(now, host.Route(p.Route), p.Data) {
					taken++
				}
			}
			if watch.behind(now, left, taken) {
				s.host.FellBehind(now)
			}
			conns = len(s.streams)
		})
		if conns >= manyConns && left == udp.Drained {
			time.Sleep(min(max(time.Duration(conns)*batchDelayPerConn, minBatchDelay), maxBatchDelay))
		}
	}
}

// A backlogWatch notices that moves are piling up unread.
type backlogWatch struct{ caughtUp time.Time }

// behind takes what a read left, and how many of its datagrams were the players'. A flood of
// junk is not overload: moves get past it as repeated copies, or over TCP.
func (w *backlogWatch) behind(now time.Time, left udp.Backlog, taken int) bool {
	if left != udp.Lasting || taken < minMoves {
		w.caughtUp = now
	}
	return now.Sub(w.caughtUp) > behindAfter
}

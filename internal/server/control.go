package server

import (
	"context"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// drainPoll is how often Drain checks whether the last player has gone.
const drainPoll = 50 * time.Millisecond

// Counts are the driver's totals since it began.
type Counts struct {
	ResultsSaved, ResultsLost uint64
	// Refused counts connections that met a limit, and Backlogs those cut for not reading.
	Refused, Backlogs uint64
	LogLinesLost      uint64
}

// A Status is a snapshot of the server's counters and gauges.
type Status struct {
	host.Census
	host.Stats
	Counts
	Connections, Handshakes int
	Draining                bool
}

// Status takes a snapshot.
func (s *Server) Status() (st Status) {
	s.do(func(time.Time) {
		st = Status{Census: s.host.Census(), Stats: s.host.Stats(), Counts: s.counts, Draining: s.draining}
	})
	st.Connections, st.Handshakes, st.Refused = s.limiter.counts()
	return st
}

// WithHost runs f under the server's lock, and carries out the effects. It must not wait.
func (s *Server) WithHost(f func(now time.Time, h *host.Host)) {
	s.do(func(now time.Time) { f(now, s.host) })
}

// FleetChanged signals that a host in a fleet has new lookups or listings.
func (s *Server) FleetChanged() wait.Signal { return s.fleetChanged }

// Reconfigure applies new host options and limits. After an error it has changed neither.
func (s *Server) Reconfigure(o host.Options, limits Limits) (err error) {
	s.do(func(now time.Time) { err = s.host.Reconfigure(now, o) })
	if err == nil {
		s.limiter.setLimits(limits)
	}
	return err
}

// Drain takes no new players, and sends away those who are here as their rounds finish.
// It returns when none is left, the time is up or ctx ends. Close follows it.
func (s *Server) Drain(ctx context.Context, within time.Duration, reason string) {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	s.do(func(now time.Time) {
		s.draining = true
		s.host.Drain(now, now.Add(within), reason)
	})
	for s.Status().Sessions > 0 {
		if !wait.Sleep(ctx, drainPoll) {
			return
		}
	}
}

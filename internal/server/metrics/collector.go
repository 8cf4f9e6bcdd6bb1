package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// A collector takes all its figures from one snapshot.
type collector struct {
	server *server.Server
	fleet  *fleet.Member // nil on a lone server
}

func (c collector) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(c, out) }

func (c collector) Collect(out chan<- prometheus.Metric) {
	s := c.server.Status()
	describe := func(name, help string) *prometheus.Desc { return prometheus.NewDesc("snakewire_"+name, help, nil, nil) }
	gauge := func(name, help string, value int) {
		out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.GaugeValue, float64(value))
	}
	counter := func(name, help string, value uint64) {
		out <- prometheus.MustNewConstMetric(describe(name+"_total", help), prometheus.CounterValue, float64(value))
	}
	build := prometheus.NewDesc("snakewire_build_info", "1, with the version as a label.", nil, prometheus.Labels{"version": cli.Version()})
	out <- prometheus.MustNewConstMetric(build, prometheus.GaugeValue, 1)
	gauge("players", "Sessions, with spectators and those whose seats are held.", s.Sessions)
	gauge("seated_players", "Seats that people hold.", s.Seated)
	gauge("bots", "Seats that bots hold.", s.Bots)
	gauge("rooms", "Rooms.", s.Rooms)
	gauge("matches", "Rooms that are playing.", s.Matches)
	gauge("connections", "TCP connections on the game's port.", s.Connections)
	gauge("handshakes", "TLS handshakes under way.", s.Handshakes)
	counter("seals", "Ticks sealed.", s.Seals)
	counter("early_sends", "Ticks sealed before they were due.", s.EarlySends)
	counter("busy_seals", "Ticks sealed while the server was overloaded.", s.BusySeals)
	counter("late_moves", "Moves that missed their seal.", s.LateMoves)
	counter("late_turns", "Late moves that changed direction.", s.LateTurns)
	counter("stand_ins", "Times that a bot stood in for a player.", s.StandIns)
	counter("swerves", "Moves that mercy replaced.", s.Swerves)
	counter("desyncs", "Times that a client's state hash differed.", s.Desyncs)
	counter("junk_datagrams", "Datagrams that were unsigned, replayed or for no session.", s.JunkDatagrams)
	counter("wrong_passwords", "Wrong passwords, for the server or a room.", s.WrongPasswords)
	counter("refused_connections", "Connections closed because of a limit.", s.Refused)
	counter("stalled_connections", "Connections closed because the client did not read.", s.Backlogs)
	counter("room_failures", "Rooms ended by a fault in the server.", s.RoomFailures)
	counter("results_saved", "Results written to disk.", s.ResultsSaved)
	counter("results_lost", "Results that the disk did not take.", s.ResultsLost)
	counter("log_lines_lost", "Lines dropped because the log was slow.", s.LogLinesLost)
	out <- prometheus.MustNewConstMetric(describe("catch_up_seconds_total", "Time by which ticks were sealed past due."),
		prometheus.CounterValue, s.CatchUp.Seconds())
	if c.fleet != nil {
		f := c.fleet.Status()
		gauge("fleet_joined", "1, or 0 while NATS is away.", map[bool]int{true: 1}[f.Joined])
		gauge("fleet_servers", "This server, and the others that take players.", f.Servers)
		counter("fleet_sent_bytes", "Contents of messages to NATS.", f.Sent)
		counter("fleet_received_bytes", "Contents of messages from NATS.", f.Received)
	}

	within := s.EarlySends
	buckets := map[float64]uint64{0: within}
	for i, bound := range match.PastDueBounds {
		within += s.PastDue[i]
		buckets[bound.Seconds()] = within
	}
	out <- prometheus.MustNewConstHistogram(describe("seal_delay_seconds", "How long after it was due each tick was sealed; 0 for an early send."),
		s.Seals, s.CatchUp.Seconds(), buckets)
}

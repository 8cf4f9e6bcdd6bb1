package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/snakewire/snakewire/internal/server/fleet"
)

// Fleet returns the figures of a server's place in a fleet, which are none for a lone one.
func Fleet(m *fleet.Member) []prometheus.Collector {
	if m == nil {
		return nil
	}
	const prefix = "snakewire_fleet_"
	return []prometheus.Collector{
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + "joined", Help: "1, or 0 while NATS is away."}, func() float64 {
			if m.Status().Joined {
				return 1
			}
			return 0
		}),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + "servers", Help: "This server, and the others that take players."},
			func() float64 { return float64(m.Status().Servers) }),
		prometheus.NewCounterFunc(prometheus.CounterOpts{Name: prefix + "sent_bytes_total", Help: "Contents of messages to NATS."},
			func() float64 { return float64(m.Status().Sent) }),
		prometheus.NewCounterFunc(prometheus.CounterOpts{Name: prefix + "received_bytes_total", Help: "Contents of messages from NATS."},
			func() float64 { return float64(m.Status().Received) }),
	}
}

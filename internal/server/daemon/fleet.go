package daemon

import (
	"context"
	"crypto/tls"

	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

func (d *Daemon) joinFleet(cert tls.Certificate) (err error) {
	if d.started.Fleet.URL != "" {
		d.fleet, err = fleet.Join(d.Server, trust.FingerprintOf(cert.Leaf), d.started.Fleet, d.log)
	}
	return err
}

// evacuate moves the rooms that can move. The rest are drained as on a lone server.
func (d *Daemon) evacuate(ctx context.Context) {
	if d.fleet != nil {
		d.fleet.Evacuate(ctx)
	}
}

func (d *Daemon) leaveFleet() {
	if d.fleet != nil {
		d.fleet.Leave()
	}
}

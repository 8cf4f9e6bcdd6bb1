// Package daemon wires a running server together: its settings, its data folder, its
// sockets, and the parts around them that its host talks to.
package daemon

import (
	"context"
	"io"
	"log/slog"
	"net"
	"os"
	"sync"

	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/metrics"
	"github.com/snakewire/snakewire/internal/server/sshd"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

const farewell = "the server is shutting down"

// A Daemon is a server with all that goes around it.
type Daemon struct {
	Server *server.Server

	sources config.Sources
	started config.Config // which has what a reload cannot change
	logs    *logSink
	log     *slog.Logger
	data    claimed
	metrics net.Listener  // nil if there are none
	ssh     *sshd.Server  // nil if it is off
	fleet   *fleet.Member // nil on a lone server

	drainAsked wait.Signal
	stopParts  context.CancelFunc
	parts      sync.WaitGroup

	reloading sync.Mutex
	current   config.Config
}

// Start returns once players can connect. It logs to logs.
func Start(sources config.Sources, logs io.Writer) (*Daemon, error) {
	c, err := Settings(sources)
	if err != nil {
		return nil, err
	}
	d := &Daemon{sources: sources, started: c, current: c, logs: newLogSink(logs, c), drainAsked: wait.NewSignal()}
	d.log = slog.New(d.logs)
	options, err := d.hostOptions(c)
	if err != nil {
		return nil, err
	}
	cert, err := certificate(c.Data, d.log)
	if err != nil {
		return nil, err
	}
	if c.Metrics != "" {
		if d.metrics, err = metrics.Listen(c.Metrics); err != nil {
			return nil, err
		}
	}
	d.data = claim(c.Data)
	d.Server, err = server.Start(server.Options{
		Listen: c.Listen, Certificate: cert, Host: options, Limits: c.Limits, Store: d.data.store, Log: d.log,
	})
	if err == nil {
		if err = d.joinFleet(cert); err == nil {
			err = d.startSSH()
		}
		if err != nil {
			d.Server.Close(farewell)
			d.leaveFleet()
		}
	}
	if err != nil {
		if d.data.release(); d.metrics != nil {
			_ = d.metrics.Close()
		}
		return nil, err
	}
	if d.data.lack != "" {
		d.log.Warn(d.data.lack, d.data.cause)
	}
	d.log.Info("serving", "address", d.Server.Addr().String(), "data", c.Data, "key", trust.FingerprintOf(cert.Leaf).String())
	d.startParts()
	return d, nil
}

func (d *Daemon) startParts() {
	var ctx context.Context
	ctx, d.stopParts = context.WithCancel(context.Background())
	if d.data.lock != nil {
		if listener, err := admin.Listen(d.started.Data); err != nil {
			d.log.Warn("this server has no admin socket", "error", err)
		} else {
			desk := admin.Desk{Server: d.Server, Log: d.log, Reload: d.Reload, Drain: d.Drain}
			d.parts.Go(func() { desk.Serve(ctx, listener) })
		}
	}
	if d.metrics != nil {
		d.log.Info("serving metrics", "address", d.metrics.Addr().String())
		d.parts.Go(func() { metrics.Serve(ctx, d.metrics, d.Server.Status, metrics.Fleet(d.fleet)...) })
	}
	if d.started.LAN {
		d.parts.Go(func() {
			if err := d.Server.AnnounceOnLAN(ctx); err != nil {
				d.log.Warn("LAN discovery is off", "error", err)
			}
		})
	}
}

// MetricsAddr returns where metrics are served, or nil.
func (d *Daemon) MetricsAddr() net.Addr {
	if d.metrics == nil {
		return nil
	}
	return d.metrics.Addr()
}

// Drain has Run stop the server, as a first signal does.
func (d *Daemon) Drain() { d.drainAsked.Send() }

// Run returns when the server has stopped and saved. A signal on stop lets rounds finish
// first, and a second one does not wait for them.
func (d *Daemon) Run(stop, reload <-chan os.Signal) {
	for serving := true; serving; {
		select {
		case <-reload:
			_ = d.Reload() // it has logged
		case <-stop:
			serving = false
		case <-d.drainAsked:
			serving = false
		}
	}
	d.reloading.Lock()
	within := d.current.Drain
	d.reloading.Unlock()
	d.log.Info("draining", "within", within.String())
	ctx, hurry := context.WithCancel(context.Background())
	d.parts.Go(func() {
		select {
		case <-stop:
			hurry()
		case <-ctx.Done():
		}
	})
	d.evacuate(ctx)
	d.Server.Drain(ctx, within, farewell)
	hurry()
	d.stopParts()
	d.stopSSH()
	d.Server.Close(farewell)
	d.leaveFleet()
	d.parts.Wait()
	d.data.release()
	d.log.Info("stopped")
}

// Package daemon wires a running server together: its settings, its data folder, its
// listeners and its fleet. It also reloads and stops it.
package daemon

import (
	"context"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/history"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/server/metrics"
	"github.com/snakewire/snakewire/internal/server/sshd"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

const shutdownReason = "the server is shutting down"

// A Daemon is a server with its store, admin socket, metrics, SSH and fleet.
type Daemon struct {
	Server *server.Server

	sources config.Sources
	started config.Config // which has what a reload cannot change
	levels  logLevels
	log     *slog.Logger
	data    dataFolder
	history *history.History // nil without the data folder
	metrics net.Listener     // nil if there are none
	ssh     *sshd.Server     // nil if it is off
	fleet   *fleet.Member    // nil on a lone server

	resumed   resumption
	suspended atomic.Bool
	// released ends once the ports and the data folder are free for another server.
	released context.Context
	release  context.CancelFunc

	drainRequested wait.Signal
	stopServices   context.CancelFunc
	services       sync.WaitGroup

	reloading sync.Mutex
	current   config.Config
}

// Start returns once players can connect. It logs to logs.
func Start(sources config.Sources, logs io.Writer) (*Daemon, error) {
	c, err := Settings(sources)
	if err != nil {
		return nil, err
	}
	d := &Daemon{sources: sources, started: c, current: c, drainRequested: wait.NewSignal()}
	d.released, d.release = context.WithCancel(context.Background())
	d.levels.set(c)
	d.log = d.levels.logger(logs)
	options, _, err := d.hostOptions(c)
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
	d.data = openData(c.Data)
	var record func(matchlog.Update)
	if d.data.lock != nil {
		d.history = history.Open(filepath.Join(c.Data, "matches"), c.HistoryBytes(), d.log)
		record = d.history.Add
	}
	prepare := func(now time.Time, h *host.Host) {
		d.restoreRecent(h)
		d.resumeRooms(now, h)
	}
	d.Server, err = server.Start(server.Options{
		Listen: c.Listen, Certificate: cert, Host: options, Limits: fitLimits(c.Limits, maxOpenFiles(), d.log), Store: d.data.store, Log: d.log,
		History: record, Prepare: prepare,
	})
	if err == nil && c.Fleet.URL != "" {
		d.fleet, err = fleet.Join(d.Server, trust.FingerprintOf(cert.Leaf), c.Fleet, d.log)
	}
	if err == nil && c.SSH != "" {
		err = d.startSSH()
	}
	if err != nil {
		d.close()
		return nil, err
	}
	if d.data.warning != "" {
		d.log.Warn(d.data.warning, d.data.cause)
	}
	d.log.Info("serving", "address", d.Server.Addr().String(), "data", c.Data, "key", trust.FingerprintOf(cert.Leaf).String())
	d.finishResuming()
	d.startServices()
	return d, nil
}

func (d *Daemon) startServices() {
	var ctx context.Context
	ctx, d.stopServices = context.WithCancel(context.Background())
	if d.data.lock != nil {
		if listener, err := admin.Listen(d.started.Data); err != nil {
			d.log.Warn("this server has no admin socket", "error", err)
		} else {
			handler := admin.Handler{Server: d.Server, Log: d.log, Reload: d.Reload, Drain: d.Drain, Suspend: d.Suspend, Released: d.released, History: d.history}
			if d.fleet != nil {
				handler.Fleet = d.fleet.Recent
			}
			d.services.Go(func() { handler.Serve(ctx, listener) })
		}
	}
	d.services.Go(func() { d.keepRecent(ctx) })
	if d.metrics != nil {
		d.log.Info("serving metrics", "address", d.metrics.Addr().String())
		d.services.Go(func() { metrics.Serve(ctx, d.metrics, d.Server, d.fleet) })
	}
	if d.started.LAN {
		d.services.Go(func() {
			if err := d.Server.AnnounceOnLAN(ctx); err != nil {
				d.log.Warn("LAN discovery is off", "error", err)
			}
		})
	}
}

// Drain has Run stop the server, as a first signal does.
func (d *Daemon) Drain() { d.drainRequested.Send() }

// Run returns when the server has stopped and saved. A signal on stop lets rounds finish
// first, and a second one does not wait for them.
func (d *Daemon) Run(stop, reload <-chan os.Signal) {
	for serving := true; serving; {
		select {
		case <-reload:
			_, _ = d.Reload() // it has logged
		case <-stop:
			serving = false
		case <-d.drainRequested:
			serving = false
		}
	}
	if !d.suspended.Load() {
		d.drain(stop)
	}
	d.stopServices()
	d.close()
	d.log.Info("stopped")
	d.release()
}

// drain returns once the rounds have finished, or at the next signal.
func (d *Daemon) drain(stop <-chan os.Signal) {
	d.reloading.Lock()
	within := d.current.Drain
	d.reloading.Unlock()
	d.log.Info("draining", "within", within.String())
	ctx, cancel := context.WithCancel(context.Background())
	d.services.Go(func() {
		select {
		case <-stop:
			cancel()
		case <-ctx.Done():
		}
	})
	if d.fleet != nil {
		d.fleet.Evacuate(ctx) // rooms that cannot move are drained as on a lone server
	}
	d.Server.Drain(ctx, within, shutdownReason)
	cancel()
}

// close stops whatever has been started.
func (d *Daemon) close() {
	reason := shutdownReason
	if d.suspended.Load() {
		reason = host.RestartReason
	}
	if d.ssh != nil {
		d.ssh.Close(reason) // first, so that the reason stays on the players' terminals
	}
	if d.Server != nil {
		d.Server.Close(reason)
	}
	if d.fleet != nil {
		d.fleet.Leave()
	}
	if d.metrics != nil {
		_ = d.metrics.Close()
	}
	d.services.Wait()
	if d.history != nil {
		d.history.Close()
	}
	d.data.release()
}

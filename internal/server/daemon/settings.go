package daemon

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"

	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

// Settings loads a config, with the usual data folder if it names none.
func Settings(sources config.Sources) (config.Config, error) {
	c, err := config.Load(sources)
	c.Data = cmp.Or(c.Data, userfile.ServerDir())
	return c, err
}

// HostOptions reads the maps, and gives them to the config's rooms. Skipped maps are warnings.
func HostOptions(c config.Config) (o host.Options, warnings []string, err error) {
	maps, problems, err := loadMaps(c.Data, c.Maps)
	if err != nil {
		return o, nil, err
	}
	warnings = append(warnings, c.Warnings...)
	for _, problem := range problems {
		warnings = append(warnings, "a map is skipped "+problem.Error())
	}
	o, err = c.Host(maps)
	return o, warnings, err
}

func (d *Daemon) hostOptions(c config.Config) (host.Options, []string, error) {
	o, warnings, err := HostOptions(c)
	for _, warning := range warnings {
		d.log.Warn(warning)
	}
	return o, warnings, err
}

// ownFiles is kept from connections, so that a crowd cannot take what the store, the admin socket
// and a reload need.
const ownFiles = 32

// fitLimits lowers the limit on connections to what the process may open.
func fitLimits(limits server.Limits, openFiles int, log *slog.Logger) server.Limits {
	wanted := limits.WithDefaults().Connections
	limits.Connections = min(wanted, max(1, openFiles-ownFiles))
	if openFiles < wanted {
		log.Warn("the limit on open files allows fewer connections than limits.connections; raise it with ulimit -n or LimitNOFILE",
			"open_files", openFiles, "connections", limits.Connections, "wanted", wanted)
	}
	return limits
}

// Reload reads the settings, the maps and the certificate again. After an error nothing has changed.
func (d *Daemon) Reload() (left admin.Reloaded, err error) {
	d.reloading.Lock()
	defer d.reloading.Unlock()
	if left, err = d.reload(); err != nil {
		d.log.Error("the reload failed, so the old settings stay", "error", err)
		return left, err
	}
	for _, key := range left.Waiting {
		d.log.Warn("a changed setting waits for a restart", "setting", key)
	}
	d.log.Info("reloaded")
	return left, nil
}

func (d *Daemon) reload() (left admin.Reloaded, err error) {
	c, err := Settings(d.sources)
	if err != nil {
		return left, err
	}
	// A save that is half done, or that met a full disk, must not take the password away.
	if c.Blank && !d.current.Blank {
		return left, fmt.Errorf("%s is empty; to go back to the defaults, leave \"version = 1\" in it", d.sources.File)
	}
	left.Waiting = needRestart(d.started, c)
	c.Data, c.LAN = d.started.Data, d.started.LAN
	options, warnings, err := d.hostOptions(c)
	if err != nil {
		return left, err
	}
	left.Warnings = warnings
	// With no key on disk, the one in use stays: a new one would alarm every player.
	var cert tls.Certificate
	if holdsKey(c.Data) {
		if cert, err = trust.ServerCertificate(c.Data); err != nil {
			return left, err
		}
	}
	if err := d.Server.Reconfigure(options, fitLimits(c.Limits, maxOpenFiles(), d.log)); err != nil {
		return left, err
	}
	if cert.Leaf != nil {
		if key := trust.FingerprintOf(cert.Leaf); key != d.Server.Fingerprint() {
			d.log.Info("the server's key has changed", "key", key.String())
		}
		d.Server.SetCertificate(cert)
	}
	if d.history != nil {
		d.history.SetLimit(c.HistoryBytes())
	}
	d.current = c
	d.levels.set(c)
	return left, nil
}

// needRestart returns the keys that have changed since the start, of those that a reload cannot apply.
func needRestart(started, c config.Config) (keys []string) {
	add := func(key string, changed bool) {
		if changed {
			keys = append(keys, key)
		}
	}
	add("listen", c.Listen != started.Listen)
	add("metrics", c.Metrics != started.Metrics)
	add("ssh", c.SSH != started.SSH)
	add("limits.ssh_sessions", c.SSHLimits.Sessions != started.SSHLimits.Sessions)
	add("limits.ssh_sessions_per_address", c.SSHLimits.PerAddress != started.SSHLimits.PerAddress)
	add("nats", c.Fleet.URL != started.Fleet.URL)
	add("advertise", c.Fleet.Advertise != started.Fleet.Advertise)
	add("nats_prefix", c.Fleet.Prefix != started.Fleet.Prefix)
	add("nats_replicas", c.Fleet.Replicas != started.Fleet.Replicas)
	add("nats_credentials", c.Fleet.Credentials != started.Fleet.Credentials)
	add("nats_ca", c.Fleet.CA != started.Fleet.CA)
	add("nats_certificate", c.Fleet.Certificate != started.Fleet.Certificate)
	add("nats_key", c.Fleet.Key != started.Fleet.Key)
	add("data", c.Data != started.Data)
	add("lan", c.LAN != started.LAN)
	return keys
}

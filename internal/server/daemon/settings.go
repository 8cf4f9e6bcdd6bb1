package daemon

import (
	"cmp"
	"fmt"

	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/userfile"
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

func (d *Daemon) hostOptions(c config.Config) (host.Options, error) {
	o, warnings, err := HostOptions(c)
	for _, warning := range warnings {
		d.log.Warn(warning)
	}
	return o, err
}

// Reload reads the settings and the maps again. After an error nothing has changed.
func (d *Daemon) Reload() error {
	d.reloading.Lock()
	defer d.reloading.Unlock()
	err := d.reload()
	if err != nil {
		d.log.Error("the reload failed, so the old settings stay", "error", err)
	} else {
		d.log.Info("reloaded")
	}
	return err
}

func (d *Daemon) reload() error {
	c, err := Settings(d.sources)
	if err != nil {
		return err
	}
	// A save that is half done, or that met a full disk, must not take the password away.
	if c.Blank && !d.current.Blank {
		return fmt.Errorf("%s is empty; to go back to the defaults, leave \"version = 1\" in it", d.sources.File)
	}
	needsRestart := func(key string, changed bool) {
		if changed {
			d.log.Warn("a changed setting waits for a restart", "setting", key)
		}
	}
	needsRestart("listen", c.Listen != d.started.Listen)
	needsRestart("metrics", c.Metrics != d.started.Metrics)
	needsRestart("ssh", c.SSH != d.started.SSH || c.SSHLimits != d.started.SSHLimits)
	needsRestart("nats", c.Fleet != d.started.Fleet)
	needsRestart("data", c.Data != d.started.Data)
	needsRestart("lan", c.LAN != d.started.LAN)
	c.Data, c.LAN = d.started.Data, d.started.LAN
	options, err := d.hostOptions(c)
	if err != nil {
		return err
	}
	if err := d.Server.Reconfigure(options, c.Limits); err != nil {
		return err
	}
	d.current = c
	d.levels.set(c)
	return nil
}

// Package daemon wires a running server together: its data folder, its sockets, and the
// parts around them that a host talks to.
package daemon

import (
	"context"
	"log/slog"

	"github.com/snakewire/snakewire/internal/host"
	"github.com/snakewire/snakewire/internal/server"
)

// Options say what to run.
type Options struct {
	Listen, Data, Maps string
	Host               host.Options
	Log                *slog.Logger
}

// Run serves until ctx ends. It calls ready once players can connect.
func Run(ctx context.Context, o Options, ready func(*server.Server)) error {
	cert, err := certificate(o.Data, o.Log)
	if err != nil {
		return err
	}
	maps, problems, err := loadMaps(o.Data, o.Maps)
	if err != nil {
		return err
	}
	for _, problem := range problems {
		o.Log.Warn("a map is skipped", "error", problem)
	}
	o.Host.Maps = maps
	data := claim(o.Data, o.Log)
	defer data.release()
	s, err := server.Start(server.Options{Store: data.store, Listen: o.Listen, Certificate: cert, Log: o.Log, Host: o.Host})
	if err != nil {
		return err
	}
	ready(s)
	if o.Host.LAN {
		if err := s.AnnounceOnLAN(ctx); err != nil {
			o.Log.Warn("LAN discovery is off", "error", err)
		}
	}
	<-ctx.Done()
	s.Close("the server is shutting down")
	return nil
}

package server

import (
	"context"
	"log/slog"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// warnRarely logs at most one warning a minute.
func (s *Server) warnRarely(message string, detail slog.Attr) {
	s.warnings.Do(func() { s.options.Log.Warn(message, detail) })
}

func (s *Server) writeLog() {
	for e := range wait.Each(s.stopped, s.events) {
		s.logEvent(e)
	}
	for len(s.events) > 0 {
		s.logEvent(<-s.events)
	}
}

func (s *Server) logEvent(e host.Event) {
	var attrs []slog.Attr
	add := func(key, value string) {
		if value != "" {
			attrs = append(attrs, slog.String(key, value))
		}
	}
	add("room", e.Room)
	add("player", e.Player)
	add("id", string(e.ID))
	if e.Addr.IsValid() {
		add("address", e.Addr.String())
	}
	add("by", e.By)
	add("by_id", string(e.ByID))
	add("detail", e.Detail)
	level := slog.LevelInfo
	if e.Fault {
		level = slog.LevelError
	} else if e.Warning {
		level = slog.LevelWarn
	}
	s.options.Log.LogAttrs(context.Background(), level, e.What, attrs...)
}

package server

import (
	"context"
	"log/slog"

	"github.com/snakewire/snakewire/internal/server/host"
)

func (s *Server) writeLog() {
	for {
		select {
		case e := <-s.events:
			s.logEvent(e)
		case <-s.stopped.Done():
			for len(s.events) > 0 {
				s.logEvent(<-s.events)
			}
			return
		}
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
	if e.Addr.IsValid() {
		add("address", e.Addr.String())
	}
	add("detail", e.Detail)
	level := slog.LevelInfo
	if e.Fault {
		level = slog.LevelError
	}
	s.options.Log.LogAttrs(context.Background(), level, e.What, attrs...)
}

package daemon

import (
	"context"
	"io"
	"log/slog"
	"sync/atomic"

	"github.com/snakewire/snakewire/internal/server/config"
)

// A logSink is a handler whose format and level follow the settings.
type logSink struct {
	text, json slog.Handler
	useJSON    *atomic.Bool
	level      *slog.LevelVar
}

func newLogSink(w io.Writer, c config.Config) *logSink {
	s := &logSink{useJSON: new(atomic.Bool), level: new(slog.LevelVar)}
	options := &slog.HandlerOptions{Level: s.level}
	s.text, s.json = slog.NewTextHandler(w, options), slog.NewJSONHandler(w, options)
	s.follow(c)
	return s
}

func (s *logSink) follow(c config.Config) {
	s.useJSON.Store(c.LogJSON)
	s.level.Set(c.LogLevel)
}

func (s *logSink) Enabled(_ context.Context, level slog.Level) bool { return level >= s.level.Level() }

func (s *logSink) Handle(ctx context.Context, r slog.Record) error {
	if s.useJSON.Load() {
		return s.json.Handle(ctx, r)
	}
	return s.text.Handle(ctx, r)
}

func (s *logSink) WithAttrs(attrs []slog.Attr) slog.Handler {
	return &logSink{s.text.WithAttrs(attrs), s.json.WithAttrs(attrs), s.useJSON, s.level}
}

func (s *logSink) WithGroup(name string) slog.Handler {
	return &logSink{s.text.WithGroup(name), s.json.WithGroup(name), s.useJSON, s.level}
}

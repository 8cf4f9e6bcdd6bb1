package daemon

import (
	"io"
	"log/slog"
	"math"

	"github.com/snakewire/snakewire/internal/server/config"
)

// logLevels let a reload change the log's level and format. The format not in use is turned off.
type logLevels struct{ text, json slog.LevelVar }

func (l *logLevels) logger(w io.Writer) *slog.Logger {
	return slog.New(slog.NewMultiHandler(
		slog.NewTextHandler(w, &slog.HandlerOptions{Level: &l.text}), slog.NewJSONHandler(w, &slog.HandlerOptions{Level: &l.json})))
}

func (l *logLevels) set(c config.Config) {
	on, off := &l.text, &l.json
	if c.LogJSON {
		on, off = off, on
	}
	on.Set(c.LogLevel)
	off.Set(math.MaxInt)
}

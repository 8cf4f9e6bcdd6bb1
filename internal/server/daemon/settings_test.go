package daemon

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/server"
)

func TestConnectionsAreHeldToTheLimitOnOpenFiles(t *testing.T) {
	var logged strings.Builder
	log := slog.New(slog.NewTextHandler(&logged, nil))
	assert.Equal(t, 20_000, fitLimits(server.Limits{}, 65536, log).Connections)
	assert.Equal(t, 20, fitLimits(server.Limits{Connections: 20}, 64, log).Connections)
	assert.Empty(t, logged.String())
	assert.Equal(t, 32, fitLimits(server.Limits{}, 64, log).Connections)
	assert.Contains(t, logged.String(), "open_files=64 connections=32 wanted=20000")
}

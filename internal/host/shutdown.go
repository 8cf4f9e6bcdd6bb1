package host

import (
	"maps"
	"slices"
	"time"

	"github.com/snakewire/snakewire/lobby"
)

// Shutdown ends every session and connection, and tells the players why.
func (h *Host) Shutdown(now time.Time, reason string) {
	why := lobby.Refusal{Code: lobby.ShuttingDown, Text: reason}
	// Everyone is told first, so that nobody sees the others leave and wins by it.
	sessions := slices.Collect(maps.Values(h.sessions))
	for _, s := range sessions {
		s.main.bye(now, why)
		s.main = nil
	}
	for _, s := range sessions {
		s.end(now, why)
	}
	for _, c := range h.conns {
		c.bye(now, why)
	}
}

package server

import (
	"context"
	"time"

	"github.com/snakewire/snakewire/internal/transport/lan"
)

// AnnounceOnLAN shows the server in LAN lists until ctx ends, with the mode of its busiest room.
func (s *Server) AnnounceOnLAN(ctx context.Context) error {
	return lan.Announce(ctx, s.Addr(), func() (g lan.Game) {
		s.do(func(time.Time) { g.Name = s.host.Name() })
		most := -1
		for _, room := range s.Rooms() {
			g.Players += room.People
			if room.People > most {
				most, g.Mode = room.People, room.Mode.String()
			}
		}
		return g
	})
}

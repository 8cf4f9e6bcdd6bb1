package server

import (
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// dispatchRecords passes on, under the lock, what moderators, reports and matches leave to be saved.
func (s *Server) dispatchRecords(effects host.Effects) {
	if len(effects.Bans) > 0 && s.options.Store != nil {
		s.bans = append(s.bans, effects.Bans...)
		s.unsaved.Send()
	}
	if effects.Reported {
		s.reported.Send()
	}
	for i := 0; i < len(effects.History) && s.options.History != nil; i++ {
		s.options.History(effects.History[i])
	}
}

// Recent returns the reports, and the visits of those who are or have lately been here.
func (s *Server) Recent() (records recent.Records) {
	s.do(func(now time.Time) { records = s.host.Recent(now) })
	return records
}

// Reported signals that a player has made a report.
func (s *Server) Reported() wait.Signal { return s.reported }

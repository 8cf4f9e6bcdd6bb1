package server

import (
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/sys/crash"
)

func (s *Server) think() {
	for {
		select {
		case <-s.stopped.Done():
			return
		case t := <-s.thinks:
			s.run(t)
			s.do(func(now time.Time) { s.host.Thought(now, t) })
		}
	}
}

// run lets a bot's panic cost no more than its move.
func (s *Server) run(t *host.Think) {
	late := func() bool { return time.Now().After(t.Deadline) }
	crash.Guard(func() { t.Run(late) }, func(err error) { s.options.Log.Error("a bot failed", "detail", err.Error()) })
}

package server

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/snakewire/snakewire/internal/host"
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
	defer func() {
		if cause := recover(); cause != nil {
			s.options.Log.Error("a bot failed", "detail", fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
	}()
	t.Run(func() bool { return time.Now().After(t.Deadline) })
}

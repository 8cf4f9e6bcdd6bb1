package server

import (
	"time"

	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/sys/crash"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// runBots chooses bots' moves outside the lock. A bot's panic costs only its move.
func (s *Server) runBots(jobs <-chan *match.BotJob) {
	failed := func(err error) { s.options.Log.Error("a bot failed", "detail", err.Error()) }
	for job := range wait.Each(s.stopped, jobs) {
		late := func() bool { return time.Now().After(job.Deadline) }
		crash.Guard(func() { job.Run(late) }, failed)
		s.do(job.Finish)
	}
}

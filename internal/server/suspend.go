package server

import (
	"errors"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
)

// Suspend gives save the rooms, and then tells their players to wait for the next start.
// Close follows it. If save fails, nothing has changed and the games go on.
//
// It holds the lock while save runs, so that no tick or command falls between the two.
func (s *Server) Suspend(save func(now time.Time, rooms []host.SuspendedRoom) error) (err error) {
	s.do(func(now time.Time) {
		if s.stopped.Err() != nil {
			err = errors.New("it is stopping already")
			return
		}
		err = save(now, s.host.SaveRooms(now))
		if err != nil {
			return
		}
		_ = s.listener.Close() // first, or the clients would dial this server again
		s.host.Suspend(now)
		s.draining = true
		s.stop()
	})
	return err
}

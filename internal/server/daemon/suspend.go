package daemon

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/suspension"
)

// Suspend writes the rooms down and has Run stop the server, and says what it did. After an
// error the games go on. A fleet's server drains instead, which moves its rooms to the others.
func (d *Daemon) Suspend() (done string, err error) {
	switch {
	case d.fleet != nil:
		d.Drain()
		return "drained: a server in a fleet moves its rooms to the others, and writes none down", nil
	case d.data.lock == nil:
		return "", errors.New("cannot suspend the server: it has no data folder of its own")
	}
	count := 0
	err = d.Server.Suspend(func(now time.Time, rooms []host.SuspendedRoom) (err error) {
		count = len(rooms)
		if count > 0 {
			err = suspension.Write(d.started.Data, now, rooms)
		}
		d.suspended.Store(err == nil)
		return err
	})
	if err != nil {
		return "", fmt.Errorf("the server was not suspended: %w", err)
	}
	d.Drain()
	return fmt.Sprintf("suspended %s; start the server within %s to go on", text.Count(count, "room"), text.Duration(host.ResumeWithin)), nil
}

// SuspendOrDrain is Suspend for a service manager, which needs the server to stop in any case.
func (d *Daemon) SuspendOrDrain() {
	done, err := d.Suspend()
	if err != nil {
		d.log.Warn("draining instead of suspending", "error", err)
		d.Drain()
		return
	}
	d.log.Info("restarting", "detail", done)
}

// A resumption is what became of the rooms that the last run suspended.
type resumption struct {
	rooms int
	err   error
}

// resumeRooms is called before the server takes its first connection.
func (d *Daemon) resumeRooms(now time.Time, h *host.Host) {
	if d.data.lock != nil { // or else the rooms are another server's
		rooms, err := suspension.Read(d.started.Data, now)
		d.resumed = resumption{len(rooms), cmp.Or(err, h.Resume(now, rooms))}
	}
}

// finishResuming disposes of the file. It waits until the start has succeeded, so that a
// start which fails can be tried again.
func (d *Daemon) finishResuming() {
	var err error
	switch r := d.resumed; {
	case r.err != nil:
		var aside string
		aside, err = suspension.SetAside(d.started.Data)
		d.log.Warn("the file of suspended rooms is set aside", "file", aside, "error", r.err)
	case r.rooms > 0:
		err = suspension.Remove(d.started.Data)
		d.log.Info("resumed", "rooms", r.rooms)
	}
	if err != nil {
		d.log.Warn("the file of suspended rooms is still in place; delete it", "error", err)
	}
}

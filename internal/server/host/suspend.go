package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// ResumeWithin is how long players wait for a suspended server to start again.
const ResumeWithin = 60 * time.Second

// RestartReason is told to those who cannot wait for a suspended server.
const RestartReason = "the server is restarting; connect again in a moment"

// A SuspendedRoom is a room that is written down for the same server's next start.
type SuspendedRoom struct {
	Name string
	// Data is a document of package transfer.
	Data []byte
}

// SaveRooms writes down every room that has people in it. The rooms go on unless
// [Host.Suspend] follows, which it must do before any other call.
func (h *Host) SaveRooms(now time.Time) (rooms []SuspendedRoom) {
	for _, key := range slices.Sorted(maps.Keys(h.directory.rooms)) {
		r := h.directory.rooms[key]
		if len(r.Members) == 0 {
			continue
		}
		r.scorer.ReportLengths(now) // in case the server does not start in time
		tally := r.scorer.Tally
		tally.Participants = slices.Clone(tally.Participants)
		for _, s := range r.sessions() {
			// One who cannot come back has not given up, and so is not rated.
			if p := tally.Find(s.member.ID); p != nil && !s.canRedirect() {
				p.Player = ""
			}
		}
		rooms = append(rooms, SuspendedRoom{r.Lobby.Name(), r.encode(now, tally)})
	}
	return rooms
}

// Suspend ends every room with no result, and tells the clients to wait for the next start.
func (h *Host) Suspend(now time.Time) {
	for _, r := range slices.Collect(maps.Values(h.directory.rooms)) {
		r.dissolve(now)
	}
	for _, s := range h.sessionsByAge() {
		if s.canRedirect() {
			s.sendSuspended(now)
			s.end(now, lobby.Refusal{Text: "suspended"})
		} else {
			s.end(now, lobby.Refusal{Code: lobby.ShuttingDown, Text: RestartReason})
		}
	}
	for _, c := range h.conns {
		c.close()
	}
}

// sendSuspended also serves a client that does not know that message. It gives up on a server
// after three refused dials, and then tries the siblings: so this server is named as its own.
func (s *session) sendSuspended(now time.Time) {
	s.Send(now, &netproto.Suspended{Within: ResumeWithin})
	s.Send(now, &netproto.Notice{Text: "The server is restarting. If you are cut off, connect again within " +
		text.Duration(ResumeWithin) + " to get your seat back."})
	const longestHandicap = 2 * time.Second
	again := make([]netproto.Server, netproto.MaxServers)
	for i := range again {
		again[i].Handicap = longestHandicap * time.Duration(i+1) / netproto.MaxServers
	}
	s.Send(now, &netproto.Siblings{Servers: again})
}

// Resume gives a new host the rooms that were suspended. Its error names each that it could not take.
func (h *Host) Resume(now time.Time, rooms []SuspendedRoom) error {
	var problems []error
	for _, saved := range rooms {
		if fresh := h.directory.find(saved.Name); fresh != nil && len(fresh.Members) == 0 {
			h.directory.remove(now, fresh)
		}
		if err := h.RestoreRoom(now, "", saved.Data); err != nil {
			problems = append(problems, fmt.Errorf("the server cannot take the room %s: %w", text.Name(saved.Name), err))
		}
	}
	h.lockOpenRooms(now, func(*template) bool { return true })
	h.directory.balanceOpenRooms(now)
	return errors.Join(problems...)
}

package host

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A SessionNumber names a session to the server's admin. They count from 1.
type SessionNumber uint64

// A SessionInfo is a session as the server's admin sees it.
type SessionInfo struct {
	Number SessionNumber
	Name   string
	Player ledger.PlayerID
	Addr   netip.Addr
	// Room is empty outside one.
	Room string
	RTT  time.Duration
	// Away is set while the connection is lost and the session is held.
	Away bool
}

// sessionsByAge returns the sessions, oldest first, in a list that stays whole if they end.
func (h *Host) sessionsByAge() []*session {
	return slices.SortedFunc(maps.Values(h.sessions), func(a, b *session) int { return cmp.Compare(a.number, b.number) })
}

// Sessions returns the sessions, oldest first.
func (h *Host) Sessions() []SessionInfo {
	infos := make([]SessionInfo, 0, len(h.sessions))
	for _, s := range h.sessionsByAge() {
		infos = append(infos, SessionInfo{
			Number: s.number, Name: s.name, Player: s.caller.player(), Addr: s.caller.Addr,
			Room: s.roomName(), RTT: s.member.RTT(), Away: s.main == nil,
		})
	}
	return infos
}

// A Census counts what a host holds now.
type Census struct{ Sessions, Seated, Bots, Rooms, Matches int }

// Census returns the present counts.
func (h *Host) Census() Census {
	c := Census{Sessions: len(h.sessions), Rooms: len(h.directory.rooms)}
	for _, r := range h.directory.rooms {
		c.Seated, c.Bots = c.Seated+r.Summary.People, c.Bots+r.Summary.Bots
		if r.Match != nil {
			c.Matches++
		}
	}
	return c
}

// Stats are totals since the host began.
type Stats struct {
	match.Stats
	JunkDatagrams, WrongPasswords, RoomFailures uint64
}

// Stats returns the totals so far.
func (h *Host) Stats() Stats {
	stats := h.stats
	stats.Stats, stats.WrongPasswords = h.matches.Stats, h.limiter.WrongPasswords
	return stats
}

// Kick ends a session. Its player may come back.
func (h *Host) Kick(now time.Time, number SessionNumber, reason string) {
	for _, s := range h.sessions {
		if s.number == number {
			s.end(now, kicked("the server's admin kicked you", reason))
			return
		}
	}
}

// CloseRoom sends a room's members back to the list, and reports whether there is such a
// room. An open room starts again empty.
func (h *Host) CloseRoom(now time.Time, name, reason string) bool {
	r := h.directory.find(name)
	if r == nil {
		return false
	}
	r.do(now, func() {
		r.scorer.Abort(now)
		for len(r.Members) > 0 {
			r.Remove(now, r.Members[0], kicked("the server's admin closed the room", reason))
		}
	})
	return true
}

func kicked(what, reason string) lobby.Refusal {
	return lobby.Refusal{Code: lobby.Kicked, Text: withReason(what, reason)}
}

// Announce shows a line to everyone who is connected.
func (h *Host) Announce(now time.Time, line string) {
	framed := netproto.Append(nil, &netproto.Notice{Text: text.Line(line)})
	for _, s := range h.sessions {
		s.main.write(now, framed)
	}
}

// SetBan takes a ban, a mute or the lifting of either, unless a later one has the same
// key. The sessions that it covers are ended, or told that they are muted.
func (h *Host) SetBan(now time.Time, b ledger.Ban) {
	isNew := h.bans.Set(b)
	if !isNew || !b.Holds(now) {
		return
	}
	for _, s := range h.sessionsByAge() {
		switch {
		case !b.Covers(s.caller.player(), s.caller.Addr):
		case b.Mute:
			s.Send(now, &netproto.Notice{Text: access.Explain(now, b).Text})
		default:
			s.end(now, access.Explain(now, b))
		}
	}
}

// StampBan dates a ban so that it replaces the present one with its key.
func (h *Host) StampBan(now time.Time, b ledger.Ban) ledger.Ban { return h.bans.Stamp(now, b) }

// Bans returns the bans and mutes that are in force, oldest first.
func (h *Host) Bans(now time.Time) []ledger.Ban { return h.bans.Active(now) }

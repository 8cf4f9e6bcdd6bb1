// Package room joins a lobby to its members' clients, and runs a match while the lobby is
// playing. It reports what happens to an [Observer]. Its caller decides what is allowed,
// and calls [Room.Advance] after every other call.
package room

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A Member is one client in a room. Every member views the room's matches.
type Member = match.Viewer

// An Observer is told what happens in a room.
type Observer interface {
	SummaryChanged(now time.Time)
	MatchBegan()
	MatchAdvanced(now time.Time)
	// MatchEnded is called while the room still has the match.
	MatchEnded(now time.Time)
	MatchStopped(by lobby.MemberID)
	// Kicked and Leaving are called while the target is still a member.
	Kicked(by, target lobby.MemberID)
	Leaving(target *Member)
}

// A Room is a lobby, its members and its match. Other packages only read its fields.
type Room struct {
	Lobby   *lobby.Room
	Members []*Member
	// LastMember is the highest ID that the room has given.
	LastMember lobby.MemberID
	// Match is nil between matches.
	Match *match.Match
	// Summary is the room's row in the list, as last reported.
	Summary lobby.Summary

	shared     *match.Shared
	observer   Observer
	unseatIdle bool
	sent       sentLobby
	sentLinks  []netproto.SeatLink
	linksAt    time.Time
}

// New returns a room with no members. For unseatIdle, see [match.Options].
func New(l *lobby.Room, unseatIdle bool, shared *match.Shared, observer Observer) *Room {
	return &Room{Lobby: l, Summary: l.Summary(), unseatIdle: unseatIdle, shared: shared, observer: observer}
}

// Restore gives a room with a restored lobby its members and, unless state is nil, its
// match, which is suspended.
func (r *Room) Restore(now time.Time, members []*Member, lastMember lobby.MemberID, state *game.State, seated []lobby.Occupant) {
	r.Members, r.LastMember = members, lastMember
	if state != nil {
		r.newMatch(now)
		r.Match.Restore(state, seated)
	}
}

// Advance does all that is due, and returns when to call it again.
func (r *Room) Advance(now time.Time) (wake time.Time) {
	for again := true; again; {
		var idle []lobby.MemberID
		wake, idle = r.Lobby.Advance(now)
		for _, id := range idle {
			m, text := r.Member(id), "Others were waiting, so you are watching."
			if !knowsCups(m) { // later clients show the way back themselves
				text += " Get ready to take a seat again."
			}
			m.Send(now, &netproto.Notice{Text: text})
		}
		phase := r.Lobby.Phase()
		wake = deadline.Earliest(wake, r.advanceMatch(now))
		again = r.Lobby.Phase() != phase
	}
	return deadline.Earliest(wake, r.updateLobby(now), r.sendLinks(now))
}

// advanceMatch begins, runs or ends the match, to follow the lobby's phase.
func (r *Room) advanceMatch(now time.Time) (wake time.Time) {
	switch playing := r.Lobby.Phase() == lobby.Playing; {
	case playing && r.Match == nil:
		r.newMatch(now)
		r.observer.MatchBegan()
	case !playing && r.Match != nil:
		r.endMatch(now)
	}
	if r.Match == nil {
		return time.Time{}
	}
	wake = r.Match.Advance(now)
	r.observer.MatchAdvanced(now)
	return wake
}

func (r *Room) newMatch(now time.Time) {
	r.Match = match.New(now, r.shared, r.Members, match.Options{Lobby: r.Lobby, SendLobby: r.SendLobby, UnseatIdle: r.unseatIdle})
}

func (r *Room) endMatch(now time.Time) {
	r.Match.Flush(now)
	r.observer.MatchEnded(now)
	r.dropMatch()
	r.SendLobby(now)
}

func (r *Room) dropMatch() {
	r.SuspendMatch() // so that a bot job that is still running starts no other
	r.Match = nil
}

// SuspendMatch stops the match, if there is one. It resumes from a snapshot.
func (r *Room) SuspendMatch() {
	if r.Match != nil {
		r.Match.Suspend()
	}
}

// Rename changes the room's name. To a client it is then another room, which needs a snapshot.
func (r *Room) Rename(name string) {
	r.Summary.Name = name
	r.Lobby.Rename(name)
	r.SuspendMatch()
}

// Reset gives an empty room another lobby.
func (r *Room) Reset(now time.Time, l *lobby.Room) {
	r.Lobby, r.sent = l, sentLobby{revision: l.Revision()}
	r.updateSummary(now)
}

// Clear drops the members and the match. It tells nobody, so nobody wins or loses by it.
func (r *Room) Clear() {
	r.Members = nil
	r.dropMatch()
}

func (r *Room) updateSummary(now time.Time) {
	if summary := r.Lobby.Summary(); summary != r.Summary {
		r.Summary = summary
		r.observer.SummaryChanged(now)
	}
}

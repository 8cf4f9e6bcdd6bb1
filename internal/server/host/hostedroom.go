package host

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/internal/server/host/rating"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/host/timers"
	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A hostedRoom is a room with all that the host keeps about it. It is the room's [room.Observer].
type hostedRoom struct {
	*room.Room
	host   *Host
	kind   string        // the name of the OpenRoom that it is one of, if any
	stale  bool          // it is an open room whose options have changed
	maker  *access.Usage // of the address that made it; nil for an open room
	scorer rating.Scorer
	timer  timers.Timer
	inDo   bool
	closed bool

	matchLog   *matchlog.Log // nil unless a match is being followed for the history
	departures []departure   // oldest first

	departing bool              // it is frozen, and on offer to another server
	arrival   *transfer.Arrival // nil unless it is restored and waits for its players
	from      string            // the server that it came from, if any
}

// do calls f and then advances the room. A panic in either ends this room and no other.
func (r *hostedRoom) do(now time.Time, f func()) {
	if r.inDo {
		f()
		return
	}
	r.inDo = true
	defer func() {
		if cause := recover(); cause != nil {
			r.crash(now, fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
		r.inDo = false
	}()
	f()
	if r.arrival != nil {
		r.pollArrival(now)
	}
	if !r.departing && r.arrival == nil {
		r.advance(now)
	}
}

func (r *hostedRoom) advance(now time.Time) {
	wake := r.Advance(now)
	if len(r.Members) == 0 && r.kind == "" {
		r.host.directory.remove(now, r)
	} else if len(r.Members) == 0 && r.stale && !r.closed {
		r.renew(now)
	}
	if !r.closed {
		r.host.timers.Set(&r.timer, wake)
	}
}

// admit puts a session in the room, or says why not.
func (r *hostedRoom) admit(now time.Time, s *session, password string, party lobby.Party) error {
	if err := s.canPlay(r.Lobby.Playlist()...); err != nil {
		return err
	}
	reclaimed := r.reclaimSeat(now, s)
	if reclaimed {
		return nil
	}
	visitor := lobby.Visitor{
		Name: s.name, Colour: s.colour, Password: password, Party: party, Identity: cmp.Or(s.caller.Key, s.caller.Addr.String()),
	}
	if !r.Summary.Locked || r.kind == "" && r.LastMember == 0 {
		password = "" // so that it does not count as a guess
	}
	join := func() error { return s.quota.TryEntry(now, func() error { return r.Join(now, &s.member, visitor) }) }
	if err := r.host.tryPassword(now, s.caller.Addr, "room", password, join); err != nil {
		return err
	}
	r.chargeTo(s)
	s.room = r
	s.log("joined", "")
	r.host.directory.follow(now, s, false)
	return nil
}

// chargeTo counts a player's room against a session's address, unless it is counted already.
func (r *hostedRoom) chargeTo(s *session) {
	if r.kind == "" && r.maker == nil {
		r.maker = s.quota.Address
		r.maker.Rooms++
	}
}

// sessions returns the members' sessions, in a list that stays whole if they leave.
func (r *hostedRoom) sessions() (sessions []*session) {
	for _, m := range r.Members {
		sessions = append(sessions, sessionOf(m))
	}
	return sessions
}

// dissolve closes the room with nobody leaving it, so that nobody wins or loses by that.
// It returns the sessions that were in it.
func (r *hostedRoom) dissolve(now time.Time) []*session {
	sessions := r.sessions()
	for _, s := range sessions {
		s.room = nil
	}
	r.Clear()
	r.host.directory.remove(now, r)
	return sessions
}

// crash ends the room without trusting any of its state but the list of members.
func (r *hostedRoom) crash(now time.Time, cause string) {
	r.host.log(Event{What: "room failed", Room: r.Summary.Name, Detail: cause, Fault: true})
	r.host.stats.RoomFailures++
	for _, s := range r.dissolve(now) {
		s.Send(now, &netproto.Left{Refusal: refuse(lobby.RoomFailed, "the room ended because of a fault in the server")})
	}
	r.host.directory.balanceOpenRooms(now)
}

func (r *hostedRoom) SummaryChanged(now time.Time) {
	r.host.directory.changed(now)
	if r.kind != "" {
		r.host.directory.balanceOpenRooms(now)
	}
}

func (r *hostedRoom) MatchBegan() {
	r.scorer.Tally = rating.Tally{}
	r.log("match began", r.Lobby.Settings().Rules.Mode.String())
}

func (r *hostedRoom) MatchEnded(now time.Time) {
	r.scorer.Finish(now)
	r.endMatchLog(now, r.Outcome(now))
	r.log("match ended", "")
}

func (r *hostedRoom) MatchAdvanced(now time.Time) {
	r.scorer.Update(now)
	r.followMatch(now)
}

func (r *hostedRoom) MatchStopped(by lobby.MemberID)   { r.scorer.Concede(by) }
func (r *hostedRoom) Kicked(by, target lobby.MemberID) { r.scorer.Kicked(by, target) }

func (r *hostedRoom) Leaving(m *room.Member) {
	r.scorer.Concede(m.ID)
	r.noteDeparture(sessionOf(m))
	sessionOf(m).room = nil
}

func (r *hostedRoom) identify(id lobby.MemberID) (ledger.PlayerID, string) {
	s := sessionOf(r.Member(id))
	return s.caller.player(), s.name
}

func (r *hostedRoom) reportResult(now time.Time, entries []ledger.Entry) {
	o := Outcome{
		Result:   ledger.Result{ID: ledger.NewResultID(now, r.host.random.Uint64()), At: now.UTC(), Room: r.Lobby.Name(), Entries: entries},
		Sessions: map[ledger.PlayerID]netproto.SessionID{},
	}
	for _, m := range r.Members {
		if p := r.scorer.Find(m.ID); p != nil {
			o.Sessions[p.Player] = sessionOf(m).id
		}
	}
	r.host.effects.Outcomes = append(r.host.effects.Outcomes, o)
}

func (r *hostedRoom) log(what, detail string) {
	r.host.log(Event{What: what, Room: r.Lobby.Name(), Detail: detail})
}

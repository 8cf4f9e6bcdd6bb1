package host

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// tellEvery is the least time between two updates to a room's members, so that a crowd
// of commands costs one.
const tellEvery = 50 * time.Millisecond

// A room joins a lobby to its members' sessions, and runs a match while the lobby is Playing.
type room struct {
	host       *Host
	lobby      *lobby.Room
	kind       string // the OpenRoom that it is one of, if any
	members    []*session
	lastMember lobby.MemberID
	match      *match // nil between matches
	tally      tally
	maker      *share // of the address that made it; nil for an open room
	stale      bool   // an open room whose options have changed
	summary    lobby.Summary
	told       uint64 // the lobby's revision that the members know
	toldAt     time.Time
	links      linkReport
	alarm      alarm
	transit    *transit // nil unless it is changing servers
	from       string   // the server that it came from, if any
	acting     bool
	closed     bool
}

// act does something in the room and then all that follows from it. A panic in either
// ends this room and no other.
func (r *room) act(now time.Time, do func(*room)) {
	if r.acting {
		do(r)
		return
	}
	r.acting = true
	defer func() {
		if cause := recover(); cause != nil {
			r.crash(now, fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
		r.acting = false
	}()
	do(r)
	r.advance(now)
}

func (r *room) advance(now time.Time) {
	if r.transit != nil && r.waits(now) {
		return
	}
	var wake time.Time
	for again := true; again; {
		var idle []lobby.MemberID
		wake, idle = r.lobby.Advance(now)
		for _, id := range idle {
			r.session(id).notify(now, "Others were waiting, so you are watching. Get ready to take a seat again.")
		}
		phase := r.lobby.Phase()
		wake = deadline.Earliest(wake, r.advanceMatch(now))
		again = r.lobby.Phase() != phase
	}
	if r.told != r.lobby.Revision() {
		if due := r.toldAt.Add(tellEvery); now.Before(due) && len(r.members) > 0 {
			wake = deadline.Earliest(wake, due)
		} else {
			r.tell(now)
		}
	}
	if len(r.members) == 0 && r.kind == "" {
		r.host.directory.remove(now, r)
	} else if len(r.members) == 0 && r.stale && !r.closed {
		r.renew(now)
	}
	if !r.closed {
		r.host.agenda.set(&r.alarm, deadline.Earliest(wake, r.reportLinks(now)))
	}
}

// advanceMatch begins, runs or ends the match as the lobby's phase asks.
func (r *room) advanceMatch(now time.Time) (wake time.Time) {
	switch playing := r.lobby.Phase() == lobby.Playing; {
	case playing && r.match == nil:
		r.match, r.tally = newMatch(now, r), tally{}
		r.log("match began", r.lobby.Settings().Rules.Mode.String())
	case !playing && r.match != nil:
		r.closeTally(now, true)
		r.match = nil
		r.log("match ended", "")
		r.tell(now)
	}
	if r.match == nil {
		return time.Time{}
	}
	wake = r.match.advance(now)
	r.keepScore(now)
	return wake
}

// tell brings the members and the list up to date, if they are not.
func (r *room) tell(now time.Time) {
	if r.told == r.lobby.Revision() {
		return
	}
	r.told, r.toldAt = r.lobby.Revision(), now
	info := r.lobby.Info(now)
	for _, s := range r.members {
		r.describe(now, s, info)
	}
	r.list(now)
}

func (r *room) describe(now time.Time, s *session, info lobby.Info) {
	board := s.mapID(now, r.lobby.Map())
	s.main.send(now, &netproto.Room{Seats: r.lobby.Seats(s.member), You: s.member, Map: board, Info: info})
}

func (r *room) list(now time.Time) {
	if summary := r.lobby.Summary(); summary != r.summary {
		r.summary = summary
		r.host.directory.changed(now)
		if r.kind != "" {
			r.host.directory.tendOpenRooms(now)
		}
	}
}

func (r *room) session(id lobby.MemberID) *session {
	return r.members[slices.IndexFunc(r.members, func(s *session) bool { return s.member == id })]
}

func (r *room) admit(now time.Time, s *session, password string, party lobby.Party) error {
	visitor := lobby.Visitor{
		ID: r.lastMember + 1, Name: s.name, Colour: s.colour, Password: password, Party: party,
		Identity: cmp.Or(s.caller.Key, s.caller.Addr.String()),
	}
	if !r.summary.Locked || r.lastMember == 0 {
		password = "" // which is no guess
	}
	if err := r.host.tryPassword(now, s.caller, password, func() error { return r.lobby.Join(now, visitor) }); err != nil {
		return err
	}
	if r.kind == "" && r.maker == nil {
		r.maker, s.share.rooms = s.share, append(s.share.openRooms(), r)
	}
	r.lastMember++
	r.members = append(r.members, s)
	s.room, s.member = r, visitor.ID
	s.log("joined", "")
	if r.match != nil {
		r.match.addViewer(now, s)
	}
	r.brief(now, s)
	r.list(now)
	return nil
}

func (r *room) welcomeBack(now time.Time, s *session) {
	r.lobby.SetAway(now, s.member, false)
	r.brief(now, s)
}

// brief tells one client all that it may not know.
func (r *room) brief(now time.Time, s *session) {
	r.describe(now, s, r.lobby.Info(now))
	for _, line := range r.lobby.Chat() {
		s.main.send(now, &netproto.Chat{Line: line})
	}
	r.links.sent = nil
	if r.match != nil {
		r.match.oweSnapshot(s, true)
	}
}

// release takes a session out of the room, and tells it why.
func (r *room) release(now time.Time, s *session, why lobby.Refusal) {
	if r.match != nil {
		r.match.removeViewer(s)
	}
	r.concede(s.member)
	r.lobby.Leave(s.member)
	r.members = slices.DeleteFunc(r.members, func(other *session) bool { return other == s })
	s.room = nil
	s.main.send(now, &netproto.Left{Refusal: why})
	r.list(now)
}

func (r *room) kick(now time.Time, owner *session, target lobby.MemberID) error {
	if err := r.lobby.Kick(now, owner.member, target); err != nil {
		return err
	}
	if i := r.tally.find(target); i >= 0 && r.tally.Stints[i].Starter && r.tally.Stints[i].Player != "" {
		r.concede(owner.member)
	}
	r.release(now, r.session(target), refuse(lobby.Kicked, "the owner kicked you from %s", r.lobby.Name()))
	return nil
}

func (r *room) say(now time.Time, from *session, words string) error {
	if err := from.allowChat(now); err != nil {
		return err
	}
	line, err := r.lobby.Say(now, from.member, words)
	if err != nil {
		return err
	}
	framed := netproto.Append(nil, &netproto.Chat{Line: line})
	for _, s := range r.members {
		s.main.write(now, framed)
	}
	return nil
}

func (r *room) emote(now time.Time, from *session, e *netproto.Emote) {
	if !r.lobby.Seats(from.member).Has(e.Seat) || !from.emotes.AllowN(now, 1) || r.host.barred(now, from.caller, true) != nil {
		return
	}
	for _, s := range r.members {
		s.post(now, netproto.Unguaranteed, e)
	}
}

// crash ends the room without trusting any of its state but the list of members.
func (r *room) crash(now time.Time, cause string) {
	r.host.log(Event{What: "room failed", Room: r.summary.Name, Detail: cause, Fault: true})
	for _, s := range r.members {
		s.room = nil
		s.main.send(now, &netproto.Left{Refusal: refuse(lobby.RoomFailed, "the room ended because of a fault in the server")})
	}
	r.members, r.match = nil, nil
	r.host.stats.RoomFailures++
	r.host.directory.remove(now, r)
	r.host.directory.tendOpenRooms(now)
}

func (r *room) log(what, detail string) {
	r.host.log(Event{What: what, Room: r.lobby.Name(), Detail: detail})
}

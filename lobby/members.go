package lobby

import (
	"maps"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/format/invite"
)

// kickLasts is how long a kicked player stays out.
const kickLasts = 5 * time.Minute

// A Visitor asks to join a room.
type Visitor struct {
	ID   MemberID
	Name string
	// Colour is the one preferred. The visitor gets it if nobody else has it.
	Colour uint8
	// Identity is what a kick keeps out: the player's key, or a guest's address.
	Identity string
	Password string
	Party    Party
	Window   Window
}

type member struct {
	Member
	colour   uint8
	identity string
	window   Window
	queued   *Party    // waits for the seats that the match in play lacks
	active   time.Time // of the last command
	idleAt   time.Time // when it will be moved to watching, if it keeps anyone waiting
	spoke    time.Time // of its last line of chat, or of its arrival
	readied  time.Time // of the last change to Ready
	chat     *rate.Limiter
}

func (r *Room) member(id MemberID) *member {
	if i := slices.IndexFunc(r.members, func(m *member) bool { return m.ID == id }); i >= 0 {
		return r.members[i]
	}
	return nil
}

// Join admits a visitor, in any phase. A name that is taken gets a number.
func (r *Room) Join(now time.Time, v Visitor) error {
	name, password := r.options.Name, r.options.Password
	switch {
	case v.ID == 0:
		return BadRequest.refuse("a member's id cannot be 0, which stands for nobody")
	case r.member(v.ID) != nil:
		return OutOfOrder.refuse("you are in the room %s already", name)
	case now.Before(r.barred[v.Identity]):
		return Kicked.refuse("you were kicked from %s; try again in a few minutes", name)
	case password != "" && v.Password == "":
		return WrongPassword.refuse("the room %s needs a password", name)
	case password != "" && !invite.Opens(password, v.Password):
		return WrongPassword.refuse("wrong password for the room %s", name)
	case len(r.members) >= MaxMembers:
		return RoomFull.refuse("the room %s is full, with %d players and spectators", name, MaxMembers)
	}
	if err := r.checkParty(v.ID, v.Party); err != nil {
		return err
	}
	m := &member{
		Member: Member{ID: v.ID}, colour: v.Colour, identity: v.Identity, window: v.Window,
		active: now, spoke: now, chat: rate.NewLimiter(chatRate, chatBurst),
	}
	m.Name = r.freeName(v.Name)
	r.members = append(r.members, m)
	r.seatParty(m, v.Party)
	return nil
}

// Leave frees a member's seats at once.
func (r *Room) Leave(id MemberID) {
	r.members = slices.DeleteFunc(r.members, func(m *member) bool { return m.ID == id })
	r.unseat(heldBy(id))
	r.changed()
}

// SetAway marks a member whose connection is lost, or is back. One who is away keeps
// the seat, but neither owns the room nor holds up a match.
func (r *Room) SetAway(now time.Time, id MemberID, away bool) {
	m, err := r.activeMember(now, id)
	if err == nil && m.Away != away {
		m.Away = away
		r.changed()
	}
}

// Kick lets the owner put another member out, for some minutes.
func (r *Room) Kick(now time.Time, id, target MemberID) error {
	m, err := r.otherMember(now, id, target, "kick")
	if err != nil {
		return err
	}
	maps.DeleteFunc(r.barred, func(_ string, until time.Time) bool { return !now.Before(until) })
	if m.identity != r.member(id).identity {
		r.barred[m.identity] = now.Add(kickLasts)
	}
	r.Leave(target)
	return nil
}

// HandOn lets the owner give the room to another member.
func (r *Room) HandOn(now time.Time, id, target MemberID) error {
	m, err := r.otherMember(now, id, target, "hand the room on")
	if err != nil {
		return err
	}
	if m.Away {
		return BadRequest.refuse("%s is away", m.Name)
	}
	r.owner, r.pauseEnds = target, time.Time{}
	r.changed()
	return nil
}

func (r *Room) otherMember(now time.Time, id, target MemberID, action string) (*member, error) {
	if err := r.requireOwner(now, id, action); err != nil {
		return nil, err
	}
	if m := r.member(target); m != nil && target != id {
		return m, nil
	}
	return nil, BadRequest.refuse("choose someone else who is in the room")
}

// passOwnership replaces an owner who has left or is away. That owner's pause ends.
func (r *Room) passOwnership() {
	if owner := r.member(r.owner); r.options.Open || owner != nil && !owner.Away {
		return
	}
	r.owner, r.pauseEnds = 0, time.Time{}
	for _, m := range r.members {
		if !m.Away && (r.owner == 0 || r.Seats(r.owner) == 0 && r.Seats(m.ID) != 0) {
			r.owner = m.ID
		}
	}
}

package lobby

import "fmt"

// A Refusal says why a command failed, or why a client was sent away.
type Refusal struct {
	Code Code
	// Text names the cause for a person.
	Text string
}

func (r Refusal) Error() string { return r.Text }

// A Code names a refusal for a program. The numbers are part of the protocol, and later
// releases may add to them.
type Code uint8

// The codes.
const (
	// NoRefusal goes with leaving by one's own choice.
	NoRefusal Code = iota
	WrongVersion
	Malformed
	OutOfOrder
	TooFast
	ServerFull
	WrongServerPassword
	Banned
	SessionGone
	Replaced
	ShuttingDown
	NoSuchRoom
	NameTaken
	RoomFull
	WrongPassword
	NotOwner
	BadRequest
	Kicked
	Muted
	RoomFailed
	// NeedsUpdate means that a room uses a rule which a client does not have.
	NeedsUpdate
	// NotInvited means that a game which a player hosts needs its current invite.
	NotInvited
	// NotListed means that a server takes only the keys on its list.
	NotListed
)

func (c Code) refuse(format string, args ...any) Refusal {
	return Refusal{c, fmt.Sprintf(format, args...)}
}

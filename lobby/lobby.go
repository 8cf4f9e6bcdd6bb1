// Package lobby keeps a room before and between matches: its seats, settings, owner,
// readiness, standings and chat, and which command may come when. A command that is
// refused returns a [Refusal] and changes nothing.
package lobby

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// Limits of a room.
const (
	// MaxParty is how many players can share one keyboard.
	MaxParty = 4
	// MaxMembers is the most connections in a room, spectators included.
	MaxMembers = 96
	// MaxPassword is in bytes.
	MaxPassword = 128
)

// A MemberID names one client in a room. 0 is nobody.
type MemberID uint32

// A Phase is where a room is between one match and the next.
type Phase uint8

// The phases. Results is Waiting with the last match's placings on show.
const (
	Waiting Phase = iota
	Countdown
	Playing
	Results
)

func (p Phase) String() string {
	if p > Results {
		return fmt.Sprintf("unknown (%d)", uint8(p))
	}
	return [...]string{"waiting", "countdown", "playing", "results"}[p]
}

// A Party says who is at a client's keyboard.
type Party struct {
	// Watch takes no seat.
	Watch bool
	// Guests name those who play beside the member, up to MaxParty-1.
	Guests []string
}

// A Member is one client in a room. One that holds no seat is a spectator.
type Member struct {
	ID    MemberID
	Name  string
	Ready bool
	// Away is set while the connection is lost and the seat is held.
	Away bool
}

// An Occupant is a person or a bot in a seat.
type Occupant struct {
	game.Player
	Seat game.Seat
	// Member steers the seat. It is 0 for a bot.
	Member MemberID
	Level  bots.Level
	// Filler marks a bot that the room added, and that makes way for a person.
	Filler   bool
	Standing Standing
}

// A Standing is a player's record over a room's matches.
type Standing struct {
	Played, Won uint16
	// Points counts the opponents beaten.
	Points uint16
}

// Info is all that a room's members are told of it.
type Info struct {
	Name     string
	Phase    Phase
	Settings Settings
	// Owner is 0 in an open room, which runs itself.
	Owner MemberID
	Open  bool
	// Locked is set when there is a password.
	Locked bool
	// Paused is also set for a break between two matches of a cup.
	Paused bool
	// StartsIn is what is left of a countdown, or of results that end by themselves. In a match,
	// it is what is left of the countdown after a pause.
	StartsIn time.Duration
	// Members are in order of arrival.
	Members []Member
	// Occupants are in order of arrival, so a member's own seat comes before its guests'.
	Occupants []Occupant
	// Placings are those of the last match, best first.
	Placings []Placing
	// Cup is the zero value unless the settings have one.
	Cup Cup `json:",omitzero"`
	// Idlers keep a ready player waiting.
	Idlers []Idler `json:",omitempty"`
}

// An Idler is a member who will be moved to watching unless it gives a sign of life.
type Idler struct {
	Member MemberID
	Left   time.Duration
}

// A Summary is a room's row in the list.
type Summary struct {
	Name  string
	Mode  game.Mode
	Map   string
	Phase Phase
	// People counts seats that people hold. Seats is how many there are.
	People, Bots, Spectators, Seats int
	Open, Locked                    bool
}

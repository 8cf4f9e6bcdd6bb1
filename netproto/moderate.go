package netproto

import (
	"time"

	"github.com/snakewire/snakewire/lobby"
)

// A Sanction is what [Moderate] asks for.
type Sanction uint8

// The sanctions. Anyone may report, and the rest are for moderators.
const (
	ReportPlayer Sanction = iota
	KickPlayer
	MutePlayer
	BanPlayer
)

// Moderate acts on another member of the room, for the whole server. It needs [Moderating].
type Moderate struct {
	Sanction Sanction
	Member   lobby.MemberID
	// For is how long a mute or a ban lasts. With 0 it has no end.
	For    time.Duration
	Reason string
}

func (*Moderate) kind() kind { return kindModerate }
func (m *Moderate) code(c *coder) {
	enum(c, &m.Sanction, 4, "the sanction")
	number(c, &m.Member, 32)
	c.millis(&m.For, 40)
	c.line(&m.Reason)
}

// Permissions say what this client may do. Each [Welcome] resets them to the zero value.
type Permissions struct {
	Moderator bool
	// NoChat is set if the server refuses this client's chat and emotes because chat is off.
	NoChat bool
}

func (*Permissions) kind() kind { return kindPermissions }
func (m *Permissions) code(c *coder) {
	c.flag(&m.Moderator)
	c.flag(&m.NoChat)
}

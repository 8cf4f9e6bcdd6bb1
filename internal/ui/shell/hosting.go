package shell

import (
	"cmp"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/lobby"
)

// A Hosting is a session with a server of our own that others can join. Close hands the
// game to an heir, or ends it.
type Hosting interface {
	Session
	// Addresses are those that guests on the LAN can dial, best first.
	Addresses() []string
	// People counts those in its rooms, ourselves included.
	People() int
	// Access and the invite change with no signal, as the router answers.
	Access() Access
	// NewInvite ends the invites made so far.
	NewInvite()
	// SetPublicAddress puts in the invite the address of a port that was forwarded by hand.
	SetPublicAddress(typed string) error
	// StartSSH takes an empty address for any free port.
	StartSSH(address string) error
}

// AsHosting returns a session as a [Hosting], if its player is the host at this moment.
func AsHosting(s Session) (Hosting, bool) {
	if changing, ok := s.(interface{ Hosting() (Hosting, bool) }); ok {
		return changing.Hosting()
	}
	h, ok := s.(Hosting)
	return h, ok
}

// HostOptions say who can come to a game that the player hosts.
type HostOptions struct {
	// Internet asks the router to let guests in. Without it, nothing is said to the router.
	Internet bool
	// PublicAddress, if set, is that of a port which was forwarded by hand.
	PublicAddress string
	// SSH, if set, is where to listen for SSH guests.
	SSH string
}

// Access says how guests can come to a game that the player hosts.
type Access struct {
	// Internet is as in [HostOptions]. Asking is set until the router's first answer, and Open
	// while there is a way in from other networks.
	Internet, Asking, Open bool
	// Status says so, or else the cause and what to do. It is empty for a game on the LAN alone.
	Status string
	// SSH has the commands that an SSH guest can type, the one that reaches furthest first.
	SSH []string
	// SSHKey is the fingerprint that ssh asks them to confirm.
	SSHKey string
}

// An Invited is a session that an invite may have led to.
type Invited interface {
	// InvitedTo returns the command that enters the invite's room, or nil.
	InvitedTo() *player.Join
}

// InviteTo adds a room to a server's invite. The password is the one that the player entered it with.
func InviteTo(server invite.Invite, room *player.Room, password string) invite.Invite {
	server.Room = room.Name
	if room.Locked {
		server.RoomSecret = invite.SecretFor(password)
	}
	return server
}

// hostSeats lets a large group in without the host changing anything.
const hostSeats = 16

// HostsRoom returns the command that makes the room of a game that the player hosts.
func (s Start) HostsRoom(server player.Server) *player.Create {
	settings := s.NewRoom(server)
	settings.Seats = max(hostSeats, settings.WaitFor)
	return &player.Create{Room: cmp.Or(s.Room, server.Name), Password: s.Password, Party: lobby.Party{Watch: s.Watch}, Settings: settings}
}

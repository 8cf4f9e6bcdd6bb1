package remote

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/lobby"
)

// A Session is a client, with whatever has to end when it does.
type Session struct {
	*client.Client
	// LeaveParty, if set, comes before the goodbye. So a host hands the game on before its room
	// is seen to lose a player.
	LeaveParty func()

	release func()
	// These are set if an invite led here.
	cameBy    invite.Invite
	invitedTo *player.Join
}

// Connect calls release when the session is closed, or at once if there is none.
func Connect(ctx context.Context, o client.Options, release func()) (*Session, error) {
	c, err := client.Connect(ctx, o)
	if err != nil {
		release()
		return nil, err
	}
	return &Session{Client: c, release: release}, nil
}

// Close says goodbye.
func (s *Session) Close() {
	if s.LeaveParty != nil {
		s.LeaveParty()
	}
	s.Client.Close()
	s.release()
}

// InParty reports whether the session is with a game that can outlive its host.
func (s *Session) InParty() (in bool) {
	s.WithPlayer(func(_ time.Time, p *player.Player, _ netip.Addr) { in = p.InParty() })
	return in
}

// Rooms returns the server's room list. It takes the signals of Changed.
func (s *Session) Rooms(ctx context.Context) (rooms []lobby.Summary, err error) {
	s.Send(&player.List{Follow: true})
	err = s.Await(ctx, func(v player.View) bool {
		rooms = v.Rooms
		return rooms != nil
	}, func(_ player.View, code lobby.Code) bool { return code != lobby.OutOfOrder })
	return rooms, err
}

// followInvite finds the name of an invite's room.
func (s *Session) followInvite(ctx context.Context, i invite.Invite) error {
	s.cameBy = i
	if s.Resumed() {
		return nil
	}
	room := i.Room
	if i.RoomIsHashed() {
		rooms, err := s.Rooms(ctx)
		if err != nil {
			return err
		}
		found := slices.IndexFunc(rooms, func(r lobby.Summary) bool { return i.IsRoom(r.Name) })
		if found < 0 {
			return errors.New("the invite's room has closed; ask for a new invite")
		}
		room = rooms[found].Name
	}
	s.invitedTo = &player.Join{Room: room, Password: i.RoomSecret.Password()}
	return nil
}

// InvitedTo returns the command that enters the invite's room, or nil if no invite led here.
func (s *Session) InvitedTo() *player.Join { return s.invitedTo }

// Invite passes on all the addresses of the invite that led here, and not only the one that answered.
func (s *Session) Invite() invite.Invite {
	i := s.Client.Invite()
	if i.Key == s.cameBy.Key {
		i.Addresses = s.cameBy.Addresses
	}
	return i
}

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/headless"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// CheckAddress says why what was typed is neither a server's address nor an invite.
func CheckAddress(typed string) (err error) {
	if invite.Resembles(typed) {
		_, err = invite.Parse(typed)
	} else {
		_, err = hostport.Parse(typed)
	}
	return err
}

// connectInvited trusts the invite's key, and neither reads nor writes the known servers: the
// address may have meant another server yesterday, and may again tomorrow.
func (c *connector) connectInvited(ctx context.Context, call ui.Call, enter bool) (*session, error) {
	i, err := invite.Parse(call.Address)
	if err != nil {
		return nil, err
	}
	address, err := client.FindServer(ctx, i)
	if err != nil {
		return nil, err
	}
	c.once.Do(c.loadKeys)
	o := c.options(call, address)
	o.Certificate, o.Verify, o.Password = c.key, client.RequireInviteKey(i), cmp.Or(call.Password, i.ServerSecret.Password())
	if !enter {
		return connect(ctx, o, func() {})
	}
	// The ticket goes by the key, so that its token is sent to no other server.
	o.Ticket = trust.OpenTicket(userfile.StateDir(), fmt.Sprintf("key %x", i.Key), call.Name)
	opened, err := c.connectAsGuest(ctx, o)
	if err != nil {
		return nil, err
	}
	opened.cameBy = i
	if opened.Resumed() {
		return opened, nil
	}
	room, err := findRoom(ctx, opened.Client, i)
	if err != nil {
		opened.Close()
		return nil, err
	}
	opened.invitedTo = &player.Join{Room: room, Password: i.RoomSecret.Password()}
	return opened, nil
}

// findRoom returns the name of an invite's room.
func findRoom(ctx context.Context, c *client.Client, i invite.Invite) (string, error) {
	if !i.RoomIsHashed() {
		return i.Room, nil
	}
	rooms, err := headless.Rooms(ctx, c)
	if err != nil {
		return "", err
	}
	found := slices.IndexFunc(rooms, func(r lobby.Summary) bool { return i.IsRoom(r.Name) })
	if found < 0 {
		return "", errors.New("the invite's room has closed; ask for a new invite")
	}
	return rooms[found].Name, nil
}

// InvitedTo returns the command that enters the invite's room, or nil if no invite led here.
func (s *session) InvitedTo() *player.Join { return s.invitedTo }

// Invite passes on all the addresses of the invite that led here, and not only the one that answered.
func (s *session) Invite() invite.Invite {
	if h, hosts := s.Hosting(); hosts {
		return h.Invite()
	}
	i := s.Client.Invite()
	if i.Key == s.cameBy.Key {
		i.Addresses = s.cameBy.Addresses
	}
	return i
}

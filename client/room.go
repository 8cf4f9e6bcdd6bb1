package client

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
)

// JoinOptions say which room to enter, and how.
type JoinOptions struct {
	// Room is made if there is none of that name. The default is the invite's room, or else an open
	// room that the server chooses.
	Room string
	// Password is the room's. A room that is made is locked with it.
	Password string
	// Watch takes no seat.
	Watch bool
	// Settings changes the server's defaults for a room that is made, whose mode is otherwise classic.
	Settings func(*lobby.Settings)
}

// Join enters a room, and leaves any other that the client is in.
func (c *Client) Join(ctx context.Context, o JoinOptions) error {
	if err := cmp.Or(checkName(o.Room), checkPassword(o.Password)); err != nil {
		return err
	}
	o.Room = text.Name(o.Room)
	c.mu.Lock()
	c.watching = o.Watch
	c.mu.Unlock()
	v := c.session.Overview()
	if v.Room != nil && (o.Room == "" || strings.EqualFold(o.Room, v.Room.Name)) {
		if o.Watch == (len(v.Room.Seats) > 0) {
			c.session.Send(&player.Sit{Party: lobby.Party{Watch: o.Watch}})
		}
		return nil
	}
	enter, err := c.joinCommand(o, v.Server)
	if err != nil {
		return err
	}
	if err := c.Leave(ctx); err != nil {
		return err
	}
	return c.request(ctx, enter, func(v player.View) bool { return v.Room != nil })
}

func (c *Client) joinCommand(o JoinOptions, server player.Server) (player.Command, error) {
	party := lobby.Party{Watch: o.Watch}
	if to := c.session.InvitedTo(); to != nil && (o.Room == "" || strings.EqualFold(o.Room, to.Room)) {
		return &player.Join{Room: to.Room, Password: cmp.Or(o.Password, to.Password), Party: party}, nil
	}
	if o.Room == "" {
		return &player.Join{Party: party}, nil
	}
	settings := server.Defaults.WithMode(game.Classic)
	if o.Settings != nil {
		o.Settings(&settings)
	}
	if settings.WaitFor > 0 && !server.WaitsFor {
		return nil, errors.New("this server cannot hold the start for more players; ask its host to update Snakewire")
	}
	if settings.Cup > 0 && !server.Cups {
		return nil, errors.New("this server cannot run a cup; ask its host to update Snakewire")
	}
	return &player.Create{Room: o.Room, OrJoin: true, Password: o.Password, Party: party, Settings: settings}, settings.Check()
}

// Leave leaves the room, if the client is in one, and stays on the server.
func (c *Client) Leave(ctx context.Context) error {
	if c.session.Overview().Room == nil {
		return nil
	}
	c.session.Send(&player.Leave{})
	return c.await(ctx, func(v player.View) bool { return v.Room == nil })
}

// Rooms returns the server's rooms. The client must not be in one.
func (c *Client) Rooms(ctx context.Context) (rooms []lobby.Summary, err error) {
	err = c.request(ctx, &player.List{Follow: true}, func(v player.View) bool {
		rooms = slices.Clone(v.Rooms)
		return rooms != nil
	})
	return rooms, err
}

// Ready says that the player wants the next match to start. An open room does not ask.
func (c *Client) Ready() { c.session.Send(&player.Ready{Ready: true}) }

// Say sends a line of chat to the room. If it is refused, [View.Notices] says why.
func (c *Client) Say(line string) { c.session.Send(&player.Say{Text: line}) }

// Press steers as a key does: the turn is played in the next tick that has none. Up to three wait
// their turn, and one that reverses is dropped. In a room with boost, [game.Dir.Boosted] boosts
// for one tick.
func (c *Client) Press(dir game.Dir) { c.session.Press(0, dir) }

// request sends a command, and waits until it is done or refused.
func (c *Client) request(ctx context.Context, command player.Command, done func(player.View) bool) (refusal error) {
	before := lastNotice(c.session.Overview()).Number
	c.session.Send(command)
	err := c.await(ctx, func(v player.View) bool {
		if done(v) {
			return true
		}
		for _, n := range v.Notices {
			// Outside a room, "out of order" answers an earlier command that needed one.
			if n.Number > before && n.Code != lobby.NoRefusal && (n.Code != lobby.OutOfOrder || v.Room != nil) {
				refusal = lobby.Refusal{Code: n.Code, Text: n.Text}
			}
		}
		return refusal != nil
	})
	return cmp.Or(err, refusal)
}

func lastNotice(v player.View) player.Notice {
	if len(v.Notices) == 0 {
		return player.Notice{}
	}
	return v.Notices[len(v.Notices)-1]
}

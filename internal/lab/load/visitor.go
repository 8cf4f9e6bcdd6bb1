package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// A visitor is one connected player.
type visitor struct {
	*client.Client
	steerer *steerer
	// before is what it had played when the measured time began.
	before figures
}

func (r *run) probe(ctx context.Context) error {
	v, err := r.connect(ctx, 0, client.Options{})
	if err != nil {
		return err
	}
	defer v.Close()
	v.Send(&player.List{Follow: true})
	return v.await(ctx, "the room list", func(view player.View) bool {
		r.open = slices.ContainsFunc(view.Rooms, func(room lobby.Summary) bool { return room.Open })
		return view.Rooms != nil
	})
}

// connect waits for its turn, and brings the nth player to the server.
func (r *run) connect(ctx context.Context, n int, o client.Options) (*visitor, error) {
	select {
	case r.handshakes <- struct{}{}:
		defer func() { <-r.handshakes }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if !sleep(ctx, r.pace.Reserve().Delay()) {
		return nil, ctx.Err()
	}
	s := newSteerer(uint64(n))
	o.Loop = r.loops[n/roomSize%len(r.loops)]
	o.Address, o.Password, o.Name, o.Colour, o.Recorder = r.Address, r.Password, fmt.Sprintf("load%d", n+1), game.Colours, s
	c, err := client.Connect(ctx, o)
	if err != nil {
		return nil, err
	}
	s.press = func(after time.Duration, dir game.Dir) { o.Loop.AfterFunc(after, func() { c.Press(0, dir) }) }
	return &visitor{Client: c, steerer: s}, nil
}

// settings are for a room at the server's tick. A bot keeps a lone player company, so
// that the first to come can start the match, and leaves when the second does.
func (v *visitor) settings(mode game.Mode) lobby.Settings {
	s := lobby.DefaultSettings(mode)
	s.Period, s.Seats, s.Fill = v.Overview().Server.Defaults.Period, roomSize, 2
	return s
}

// enter gives a command that leads into a room, and waits until it has.
func (v *visitor) enter(ctx context.Context, command player.Command) error {
	v.Send(command)
	return v.await(ctx, "a room", func(view player.View) bool { return view.Room != nil })
}

// await fails when the session ends, when the server refuses something, or after joinWithin.
func (v *visitor) await(ctx context.Context, what string, done func(player.View) bool) error {
	ctx, cancel := context.WithTimeoutCause(ctx, joinWithin, fmt.Errorf("still waiting for %s after %v", what, joinWithin))
	defer cancel()
	for {
		view := v.Overview()
		if done(view) {
			return nil
		}
		if view.Status == player.Ended {
			return view.Err
		}
		for _, notice := range view.Notices {
			if notice.Code != lobby.NoRefusal {
				return lobby.Refusal{Code: notice.Code, Text: notice.Text}
			}
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-v.Changed():
		}
	}
}

// lost says why the player is no longer in its room, if it is not.
func (v *visitor) lost() error {
	switch view := v.Overview(); {
	case view.Status == player.Ended:
		return view.Err
	case view.Status == player.Reconnecting:
		return errors.New("nothing is coming from the server")
	case view.Room == nil && len(view.Notices) > 0:
		return errors.New(view.Notices[len(view.Notices)-1].Text)
	case view.Room == nil:
		return errors.New("put out of the room")
	}
	return nil
}

func (v *visitor) figures() figures {
	return figures{Report: v.Report(), alive: int(v.steerer.alive.Load())}
}

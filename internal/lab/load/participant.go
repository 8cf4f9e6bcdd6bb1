package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// A participant is one connected player.
type participant struct {
	*client.Client
	bot *lightBot
	// before is what it had played when the measured time began.
	before sample
}

// probe checks that the server lets players in, and notes whether it has open rooms.
func (r *run) probe(ctx context.Context) error {
	p, err := r.connect(ctx, 0, client.Options{})
	if err != nil {
		return err
	}
	defer p.Close()
	p.Send(&player.List{Follow: true})
	return p.await(ctx, "the room list", func(view player.View) bool {
		r.open = slices.ContainsFunc(view.Rooms, func(room lobby.Summary) bool { return room.Open })
		return view.Rooms != nil
	})
}

// connect connects the nth player, no sooner than the join rate allows.
func (r *run) connect(ctx context.Context, n int, o client.Options) (*participant, error) {
	select {
	case r.handshakes <- struct{}{}:
		defer func() { <-r.handshakes }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := r.pace.Wait(ctx); err != nil {
		return nil, err
	}
	b := newLightBot(uint64(n))
	o.Runtime = r.loops[n/roomSize%len(r.loops)]
	o.Address, o.Password, o.Name, o.Colour, o.Recorder = r.Address, r.Password, fmt.Sprintf("load%d", n+1), game.Colours, b
	c, err := client.Connect(ctx, o)
	if err != nil {
		return nil, err
	}
	b.press = func(after time.Duration, dir game.Dir) { o.Runtime.AfterFunc(after, func() { c.Press(0, dir) }) }
	return &participant{Client: c, bot: b}, nil
}

// settings are for a room at the server's tick. One of its bots fills a second seat, so
// that the first player can start the match, and leaves when the second player joins.
func (p *participant) settings(mode game.Mode) lobby.Settings {
	s := lobby.DefaultSettings(mode)
	s.Period, s.Seats, s.Fill = p.Overview().Server.Defaults.Period, roomSize, 2
	return s
}

// enter gives a command that leads into a room, and waits until it has.
func (p *participant) enter(ctx context.Context, command player.Command) error {
	p.Send(command)
	return p.await(ctx, "a room", func(view player.View) bool { return view.Room != nil })
}

// await fails when the session ends, when the server refuses something, or after joinWithin.
func (p *participant) await(ctx context.Context, what string, done func(player.View) bool) error {
	ctx, cancel := context.WithTimeout(ctx, joinWithin)
	defer cancel()
	err := p.Await(ctx, done, func(player.View, lobby.Code) bool { return true })
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("still waiting for %s after %s", what, text.Duration(joinWithin))
	}
	return err
}

// lost says why the player is no longer in its room, if it is not.
func (p *participant) lost() error {
	switch view := p.Overview(); {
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

func (p *participant) sample() sample {
	return sample{Report: p.Report(), alive: int(p.bot.alive.Load())}
}

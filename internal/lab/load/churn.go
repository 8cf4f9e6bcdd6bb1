package load

import (
	"context"
	"crypto/tls"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

const (
	// checksPerStay is how many times in an average stay a player looks at its room.
	checksPerStay = 20
	// chatEvery keeps well under the server's limit on chat.
	chatEvery = 3 * time.Second
	// retryAfter is the pause after a failure to join.
	retryAfter = time.Second
)

// An ending is how a session ends.
type ending int

const (
	quits      ending = iota // with a goodbye
	leaves                   // the room, and then quits
	reconnects               // after a broken connection, and then quits
	drops                    // its connection closes, with no goodbye
	freezes                  // its connection stays open, and sends no more
)

// endings are used in rotation. Their number shares no factor with roomSize, so that
// each falls on rooms' owners too.
var endings = [...]ending{quits, drops, leaves, reconnects, quits, freezes, leaves}

// churn plays one short session after another for each player. The measured time begins
// once each has made its first attempt to join.
func (r *run) churn(ctx context.Context) {
	sessions, stop := context.WithCancel(ctx)
	firstAttempts := make(chan bool)
	for n := range r.Players {
		var first sync.Once
		r.running.Go(func() {
			r.playSessions(sessions, n, func(joined bool) { first.Do(func() { firstAttempts <- joined }) })
		})
	}
	players := 0
	for range r.Players {
		joined := <-firstAttempts
		if joined {
			players++
		}
	}
	r.measure(ctx, players)
	stop()
	r.running.Wait()
}

// playSessions connects the nth player again and again, and reports each attempt to join.
func (r *run) playSessions(ctx context.Context, n int, attempted func(joined bool)) {
	defer attempted(false)
	key, err := r.newKey()
	if err != nil {
		r.totals.fail(err)
		return
	}
	for ctx.Err() == nil {
		err := r.playSession(ctx, n, key, attempted)
		if err != nil && ctx.Err() == nil {
			r.totals.fail(err)
			attempted(false)
			wait.Sleep(ctx, retryAfter)
		}
	}
}

// playSession returns an error only if the player did not get in.
func (r *run) playSession(ctx context.Context, n int, key *tls.Certificate, attempted func(joined bool)) error {
	arrival := int(r.arrivals.Add(1) - 1)
	end, options, dialer := endings[arrival%len(endings)], client.Options{Certificate: key}, &faultDialer{address: r.Address, key: key}
	if end >= reconnects {
		options.Dial = dialer.dial
	}
	p, err := r.connect(ctx, n, options)
	if err != nil {
		return err
	}
	defer p.Close()
	if err := p.enter(ctx, r.joinCommand(p, arrival/roomSize)); err != nil {
		return err
	}
	attempted(true)
	if end == reconnects {
		dialer.cut()
	}
	r.stay(ctx, p)

	played, lost := p.sample().since(p.before), p.lost()
	played.cut = end >= drops
	switch end {
	case leaves:
		p.Send(&player.Leave{})
		p.Send(&player.List{Follow: true})
		wait.Sleep(ctx, r.Stay/checksPerStay)
	case reconnects:
		if p.Overview().Status == player.Reconnecting {
			lost = nil // it has not had the time
		}
	case drops:
		dialer.freeze()
		dialer.cut()
	case freezes:
		dialer.freeze()
		r.running.Go(func() {
			wait.Sleep(ctx, frozenFor)
			dialer.cut()
		})
	case quits:
	}
	if r.measuring.Load() || lost != nil {
		r.totals.add(played, lost)
	}
	return nil
}

// joinCommand sends each 8 arrivals to a new room, so that rooms come and go as players do.
// Most are arenas; some have rounds, and some are the server's own, with their bots.
func (r *run) joinCommand(p *participant, room int) player.Command {
	mode := game.Arena
	switch modes := game.Modes(); room % 4 {
	case 1:
		if r.open {
			return &player.Join{}
		}
	case 3:
		mode = modes[room/4%len(modes)]
	}
	return &player.Create{Room: r.roomName(room), OrJoin: true, Settings: p.settings(mode)}
}

// stay gets ready for each match, and chats, for a stay of random length.
func (r *run) stay(ctx context.Context, p *participant) {
	var ready player.AutoReady
	var chatted time.Time
	for left := 1 + rand.N(2*checksPerStay); left > 0 && ctx.Err() == nil; left-- {
		command := ready.Next(p.Overview())
		if command != nil {
			p.Send(command)
		}
		if time.Since(chatted) > chatEvery {
			chatted = time.Now()
			p.Send(&player.Say{Text: "good game"})
			p.Emote(0, rand.N[uint8](player.Emotes))
		}
		if !r.measuring.Load() {
			p.before = p.sample()
		}
		wait.Sleep(ctx, r.Stay/checksPerStay)
	}
}

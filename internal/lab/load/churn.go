package load

import (
	"context"
	"crypto/tls"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
)

const (
	// idling is how often in a stay a player looks up from the game.
	idling = 20
	// chatEvery keeps well under the server's limit on chat.
	chatEvery = 3 * time.Second
	// retryAfter rests a place whose player could not join.
	retryAfter = time.Second
)

// An ending is how a visit ends.
type ending int

const (
	quits   ending = iota // with a goodbye
	leaves                // the room, and then quits
	returns               // after a broken connection, and then quits
	breaks                // its connection closes, with no goodbye
	freezes               // its connection stays open, and says no more
)

// endings are dealt out in turn. Their number shares no factor with roomSize, so that
// each falls on rooms' owners too.
var endings = [...]ending{quits, breaks, leaves, returns, quits, freezes, leaves}

// churn keeps each place filled with one short visit after another.
func (r *run) churn(ctx context.Context) {
	visits, stop := context.WithCancel(ctx)
	var places, frozen, firstWave sync.WaitGroup
	var joined atomic.Int64
	for n := range r.Players {
		firstWave.Add(1)
		places.Go(func() {
			var first sync.Once
			r.occupy(visits, n, &frozen, func(in bool) {
				first.Do(func() {
					if in {
						joined.Add(1)
					}
					firstWave.Done()
				})
			})
		})
	}
	firstWave.Wait()
	r.measure(ctx, int(joined.Load()))
	stop()
	places.Wait()
	frozen.Wait()
}

// occupy brings the nth player back again and again, and tells how each try went.
func (r *run) occupy(ctx context.Context, n int, frozen *sync.WaitGroup, tried func(in bool)) {
	defer tried(false)
	key, err := r.newKey()
	if err != nil {
		r.tally.fail(err)
		return
	}
	for ctx.Err() == nil {
		if err := r.visit(ctx, n, key, frozen, tried); err != nil && ctx.Err() == nil {
			r.tally.fail(err)
			tried(false)
			sleep(ctx, retryAfter)
		}
	}
}

// visit returns an error only if the player did not get in.
func (r *run) visit(ctx context.Context, n int, key *tls.Certificate, frozen *sync.WaitGroup, tried func(in bool)) error {
	arrival := int(r.arrivals.Add(1) - 1)
	end, options, wire := endings[arrival%len(endings)], client.Options{Certificate: key}, newWire(r.Address, key)
	if end >= returns {
		options.Dial = wire.dial
	}
	v, err := r.connect(ctx, n, options)
	if err != nil {
		return err
	}
	defer v.Close()
	if err := v.enter(ctx, r.entrance(v, arrival/roomSize)); err != nil {
		return err
	}
	tried(true)
	if end == returns {
		wire.cut()
	}
	r.linger(ctx, v)

	played, lost := v.figures().since(v.before), v.lost()
	if end == returns && v.Overview().Status == player.Reconnecting {
		lost = nil // it has not had the time
	}
	switch end {
	case leaves:
		v.Send(&player.Leave{})
		v.Send(&player.List{Follow: true})
		sleep(ctx, r.Stay/idling)
	case breaks:
		wire.freeze()
		wire.cut()
	case freezes:
		wire.freeze()
		frozen.Go(func() {
			sleep(ctx, frozenFor)
			wire.cut()
		})
	case quits, returns:
	}
	if played.cut = end >= breaks; r.measuring.Load() || lost != nil {
		r.tally.add(played, lost)
	}
	return nil
}

// entrance sends each 8 arrivals to a new room, so that rooms come and go as players do.
// Most are arenas; some have rounds, and some are the server's own, with their bots.
func (r *run) entrance(v *visitor, room int) player.Command {
	mode := game.Arena
	switch modes := game.Modes(); room % 4 {
	case 1:
		if r.open {
			return &player.Join{}
		}
	case 3:
		mode = modes[room/4%len(modes)]
	}
	return &player.Create{Room: r.roomName(room), OrJoin: true, Settings: v.settings(mode)}
}

// linger gets ready for each match, and chats, for a stay of random length.
func (r *run) linger(ctx context.Context, v *visitor) {
	var (
		regular player.Regular
		chatted time.Time
	)
	for range 1 + rand.N(2*idling) {
		if command := regular.Next(v.Overview()); command != nil {
			v.Send(command)
		}
		if time.Since(chatted) > chatEvery {
			chatted = time.Now()
			v.Send(&player.Say{Text: "good game"})
			v.Emote(0, rand.N[uint8](player.Emotes))
		}
		if !r.measuring.Load() {
			v.before = v.figures()
		}
		if !sleep(ctx, r.Stay/idling) {
			return
		}
	}
}

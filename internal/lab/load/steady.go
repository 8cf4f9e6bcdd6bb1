package load

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// steady seats every player once. While they play, it runs nothing of its own but the
// steerers' timers.
func (r *run) steady(ctx context.Context) {
	visitors := make([]*visitor, r.Players)
	var rooms sync.WaitGroup
	filling := make(chan struct{}, joining)
	for first := 0; first < r.Players; first += roomSize {
		filling <- struct{}{}
		rooms.Go(func() {
			defer func() { <-filling }()
			r.fill(ctx, first, visitors[first:min(first+roomSize, r.Players)])
		})
	}
	rooms.Wait()
	each(len(visitors), func(i int) {
		if v := visitors[i]; v != nil {
			moving := func(player.View) bool { return v.steerer.alive.Load() > 0 }
			visitors[i] = r.keep(v, v.await(ctx, "a snake", moving))
		}
	})
	visitors = slices.DeleteFunc(visitors, func(v *visitor) bool { return v == nil })

	for _, v := range visitors {
		v.before = v.figures()
	}
	r.measure(ctx, len(visitors))
	for _, v := range visitors {
		r.tally.add(v.figures().since(v.before), v.lost())
	}
	each(len(visitors), func(i int) { visitors[i].Close() })
}

// fill makes one arena and seats its players, the first of whom has that number.
func (r *run) fill(ctx context.Context, first int, seats []*visitor) {
	room, started := first/roomSize, false
	for i := range seats {
		v, err := r.arrive(ctx, first+i)
		if err == nil {
			err = v.enter(ctx, &player.Create{Room: r.roomName(room), OrJoin: true, Settings: v.settings(game.Arena)})
		}
		if err == nil && !started {
			err = r.start(ctx, v, room)
			started = err == nil
		}
		seats[i] = r.keep(v, err)
	}
}

func (r *run) arrive(ctx context.Context, n int) (*visitor, error) {
	key, err := r.newKey()
	if err != nil {
		return nil, err
	}
	return r.connect(ctx, n, client.Options{Certificate: key})
}

// start begins a room's match at that room's moment of the tick. Rooms that all ticked at
// the same instant would measure the socket's buffer, and not the server.
func (r *run) start(ctx context.Context, v *visitor, room int) error {
	period := v.Overview().Room.Settings.Period
	sleep(ctx, (period+phase(room, period)-time.Since(r.began)%period)%period)
	v.Send(&player.Ready{Ready: true})
	return v.await(ctx, "the match", func(view player.View) bool { return view.Room != nil && view.Room.Phase == lobby.Playing })
}

// phase steps by the golden ratio, which keeps the rooms evenly spread however many there are.
func phase(room int, period time.Duration) time.Duration {
	_, share := math.Modf(float64(room) * math.Phi)
	return time.Duration(share * float64(period))
}

// keep returns the visitor, or nil once it has counted the failure.
func (r *run) keep(v *visitor, err error) *visitor {
	if err == nil {
		return v
	}
	if r.tally.fail(err); v != nil {
		v.Close()
	}
	return nil
}

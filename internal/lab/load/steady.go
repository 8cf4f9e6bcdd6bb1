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
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/lobby"
)

// steady seats every player once. While they play, it runs nothing of its own but the
// bots' timers.
func (r *run) steady(ctx context.Context) {
	participants := make([]*participant, r.Players)
	var rooms sync.WaitGroup
	filling := make(chan struct{}, maxHandshakes)
	for first := 0; first < r.Players; first += roomSize {
		filling <- struct{}{}
		rooms.Go(func() {
			defer func() { <-filling }()
			r.fillRoom(ctx, first, participants[first:min(first+roomSize, r.Players)])
		})
	}
	rooms.Wait()
	each(len(participants), func(i int) {
		if p := participants[i]; p != nil {
			moving := func(player.View) bool { return p.bot.alive.Load() > 0 }
			participants[i] = r.keepOrFail(p, p.await(ctx, "a snake", moving))
		}
	})
	participants = slices.DeleteFunc(participants, func(p *participant) bool { return p == nil })

	for _, p := range participants {
		p.before = p.sample()
	}
	r.measure(ctx, len(participants))
	for _, p := range participants {
		r.totals.add(p.sample().since(p.before), p.lost())
	}
	each(len(participants), func(i int) { participants[i].Close() })
}

// fillRoom makes one arena and seats its players, the first of whom has that number.
func (r *run) fillRoom(ctx context.Context, first int, seats []*participant) {
	room, started := first/roomSize, false
	for i := range seats {
		var p *participant
		key, err := r.newKey()
		if err == nil {
			p, err = r.connect(ctx, first+i, client.Options{Certificate: key})
		}
		if err == nil {
			err = p.enter(ctx, &player.Create{Room: r.roomName(room), OrJoin: true, Settings: p.settings(game.Arena)})
		}
		if err == nil && !started {
			err = r.startMatch(ctx, p, room)
			started = err == nil
		}
		seats[i] = r.keepOrFail(p, err)
	}
}

// startMatch begins a room's match at that room's moment of the tick. Rooms that all ticked at
// the same instant would measure the socket's buffer, and not the server.
func (r *run) startMatch(ctx context.Context, p *participant, room int) error {
	period := p.Overview().Room.Settings.Period
	wait.Sleep(ctx, (period+phase(room, period)-time.Since(r.began)%period)%period)
	p.Send(&player.Ready{Ready: true})
	return p.await(ctx, "the match", func(view player.View) bool { return view.Room != nil && view.Room.Phase == lobby.Playing })
}

// phase steps by the golden ratio, which keeps the rooms evenly spread however many there are.
func phase(room int, period time.Duration) time.Duration {
	_, share := math.Modf(float64(room) * math.Phi)
	return time.Duration(share * float64(period))
}

// keepOrFail returns the participant, or nil once it has counted the failure.
func (r *run) keepOrFail(p *participant, err error) *participant {
	if err == nil {
		return p
	}
	r.totals.fail(err)
	if p != nil {
		p.Close()
	}
	return nil
}

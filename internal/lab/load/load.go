// Package load fills a server with real clients, and sums up how they fared.
//
// A run has two parts. Players join at a set pace, in rooms of 8 whose ticks are spread
// evenly over the server's. Once they are all in, the measured time begins.
package load

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/lab/load/loop"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/transport/trust"
)

const (
	// maxPlayers is what a server holds unless it is told otherwise.
	maxPlayers = 10_000
	// maxDuration makes sure that a forgotten run ends.
	maxDuration = 24 * time.Hour
	// maxJoinRate is about as many TLS handshakes as a core does in a second.
	maxJoinRate = 1000
	// ChurnStay is long enough to spawn and play, and short enough to keep players joining.
	ChurnStay = 10 * time.Second

	roomSize = 8
	// maxHandshakes is how many handshakes may be under way at once, so that a slow server sets the pace.
	maxHandshakes = 4
	// joinWithin is each player's time to connect and get into a room.
	joinWithin = 30 * time.Second
)

// Options describe a run.
type Options struct {
	// Address is HOST:PORT.
	Address  string
	Password string
	Players  int
	Duration time.Duration
	// JoinRate is the most players who join in a second.
	JoinRate int
	// Guests leaves the players without keys, and so off the leaderboard.
	Guests bool
	// Stay, if set, is how long a player stays on average before another takes its place.
	Stay time.Duration
	// Started, if set, is called as the measured time begins, with the number that got in.
	Started func(players int)
}

// Check names the first option that is out of range.
func (o Options) Check() error {
	switch {
	case o.Players < 1 || o.Players > maxPlayers:
		return fmt.Errorf("--players is %d; it must be from 1 to %d", o.Players, maxPlayers)
	case o.Duration <= 0 || o.Duration > maxDuration:
		return fmt.Errorf("--duration is %s; it must be above 0 and at most %s", text.Duration(o.Duration), text.Duration(maxDuration))
	case o.JoinRate < 1 || o.JoinRate > maxJoinRate:
		return fmt.Errorf("--join-rate is %d; it must be from 1 to %d", o.JoinRate, maxJoinRate)
	}
	return nil
}

type run struct {
	Options
	tag        string // keeps this run's rooms apart from another's
	began      time.Time
	open       bool // whether the server has open rooms
	pace       *rate.Limiter
	handshakes chan struct{}
	arrivals   atomic.Int64
	running    sync.WaitGroup // the goroutines of churn
	loops      []*loop.Loop   // one for each core

	measuring atomic.Bool
	totals    totals
}

// Run plays until the duration is over or ctx ends. The error says why players could not
// join or were dropped, and the report then holds the others' figures.
func Run(ctx context.Context, o Options) (Report, error) {
	if err := o.Check(); err != nil {
		return Report{}, err
	}
	r := &run{
		Options: o, tag: strings.ToLower(rand.Text()[:3]), began: time.Now(),
		pace: rate.NewLimiter(rate.Limit(o.JoinRate), 1), handshakes: make(chan struct{}, maxHandshakes),
	}
	for range runtime.GOMAXPROCS(0) {
		l, err := loop.Start()
		if err != nil {
			return Report{Failed: o.Players}, err
		}
		defer l.Close()
		r.loops = append(r.loops, l)
	}
	// A server that is not there fails once, and not once for each player.
	if err := r.probe(ctx); err != nil {
		return Report{Failed: o.Players}, err
	}
	if o.Stay > 0 {
		r.churn(ctx)
	} else {
		r.steady(ctx)
	}
	return r.totals.report()
}

// measure lets the measured time pass.
func (r *run) measure(ctx context.Context, players int) {
	r.measuring.Store(true)
	if r.Started != nil {
		r.Started(players)
	}
	from := time.Now()
	if players > 0 {
		wait.Sleep(ctx, r.Duration)
	}
	r.totals.measured(players, time.Since(from))
}

func (r *run) newKey() (*tls.Certificate, error) {
	if r.Guests {
		return nil, nil
	}
	key, err := trust.Ephemeral()
	return &key, err
}

func (r *run) roomName(n int) string { return fmt.Sprintf("load-%s-%d", r.tag, n+1) }

// each calls f for 0 to n-1, all at once, and waits for them.
func each(n int, f func(i int)) {
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() { f(i) })
	}
	calls.Wait()
}

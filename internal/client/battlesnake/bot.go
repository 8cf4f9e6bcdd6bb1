// Package battlesnake speaks the Battlesnake HTTP API: a [Bot] asks a web server for its moves, and
// [NewHandler] makes such a server of a Go bot.
package battlesnake

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// defaultTimeout is the time for a move in Battlesnake's own games.
	defaultTimeout = 500 * time.Millisecond
	// firstTimeout, for the first request, lets a hosted bot start up.
	firstTimeout = 5 * time.Second
	// endTimeout bounds the wait for the answer to /end, which nothing depends on.
	endTimeout = time.Second
)

// Options tune a Bot.
type Options struct {
	// Timeout is how long a move may take. 0 is defaultTimeout.
	Timeout time.Duration
	// OnProblem, if set, is told in plain words each time that the bot is slow or broken.
	// It is called from Move and Close, and must not call the bot.
	OnProblem func(error)
}

// A Bot is a bots.Bot that asks a web server for its moves. To that server, each life of
// the snake is one game.
type Bot struct {
	endpoint endpoint
	options  Options
	looks    customizations  // as the bot has asked for
	ctx      context.Context // ends with Close
	cancel   context.CancelFunc

	mu   sync.Mutex // lets Close be called during a Move
	life *life      // nil between games
}

// A life is one game as the outside bot knows it.
type life struct {
	seat  game.Seat
	round uint8
	start game.Tick
	tick  game.Tick
	// last is the latest request, which ends the game if no state shows its end.
	last    request
	latency time.Duration
}

// New checks that a Battlesnake answers at the URL, and returns a bot that it steers.
func New(url string, o Options) (*Bot, error) {
	e, err := newEndpoint(url)
	if err != nil {
		return nil, err
	}
	if o.Timeout <= 0 {
		o.Timeout = defaultTimeout
	}
	b := &Bot{endpoint: e, options: o}
	answer, err := e.call(context.Background(), "/", nil, firstTimeout)
	if err == nil {
		b.looks, err = parseInfo(answer)
	}
	if err != nil {
		e.client.CloseIdleConnections()
		return nil, b.nameBot(err)
	}
	b.ctx, b.cancel = context.WithCancel(context.Background())
	return b, nil
}

// SetTimeout changes how long the moves from now on may take. It waits for a Move that is under way.
func (b *Bot) SetTimeout(timeout time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.options.Timeout = timeout
}

// Move asks for the next move, and returns game.Straight if no good one comes in time.
// It also sends /start and /end, so call it in every tick, whether the snake moves or not.
// Each request has the timeout to itself.
func (b *Bot) Move(s *game.State, seat game.Seat) game.Dir {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ctx.Err() != nil {
		return game.Straight
	}
	b.syncGame(s, seat)
	if b.life == nil || !s.Moving(seat) {
		return game.Straight
	}
	asked := time.Now()
	answer, err := b.endpoint.call(b.ctx, "/move", b.newRequest(s), b.options.Timeout)
	b.life.latency = min(time.Since(asked), b.options.Timeout)
	move := game.Straight
	if err == nil {
		move, err = parseMove(answer)
	}
	if err == nil && !s.Snakes[seat].CanFace(move) {
		move, err = game.Straight, fmt.Errorf("moved %s, back into its own neck", move)
	}
	if err != nil && b.ctx.Err() == nil {
		b.report(fmt.Errorf("%w, so its snake keeps its direction", err))
	}
	return move
}

// syncGame sends /end for a life that is over in s, and /start for one that has begun.
func (b *Bot) syncGame(s *game.State, seat game.Seat) {
	me := s.Snake(seat)
	playing := me != nil && me.Alive && s.Playing()
	if l := b.life; l != nil {
		// A rollback may step back a little; only a new match goes back to before the start.
		same := me != nil && seat == l.seat && s.Round == l.round && me.Start == l.start && (s.Tick >= l.start || l.tick <= max(s.Tick, l.start))
		if same && playing {
			return
		}
		if same && len(me.Body) > 0 {
			b.newRequest(s)
		}
		b.end(b.options.Timeout)
	}
	if playing {
		b.life = &life{seat: seat, round: s.Round, start: me.Start}
		b.life.last.Game.ID = rand.Text()
		_, err := b.endpoint.call(b.ctx, "/start", b.newRequest(s), b.options.Timeout)
		if err != nil && b.ctx.Err() == nil {
			b.report(err)
		}
	}
}

// newRequest returns the request that shows s to the bot, and keeps it as the last.
func (b *Bot) newRequest(s *game.State) *request {
	l := b.life
	r := describe(s, l.seat)
	r.Game.ID, r.Game.Timeout = l.last.Game.ID, max(1, b.options.Timeout.Milliseconds())
	r.Turn = max(0, int(s.Tick)+1-int(l.start))
	r.You.Latency, r.You.Customizations = strconv.FormatInt(l.latency.Milliseconds(), 10), b.looks
	for i := range r.Board.Snakes {
		if r.Board.Snakes[i].ID == r.You.ID {
			r.Board.Snakes[i] = r.You
		}
	}
	l.last, l.tick = r, s.Tick
	return &l.last
}

func (b *Bot) end(timeout time.Duration) {
	if _, err := b.endpoint.call(context.Background(), "/end", &b.life.last, min(timeout, endTimeout)); err != nil {
		b.report(err)
	}
	b.life = nil
}

// Close cuts short a Move that is waiting, ends the game if one is on, and drops the
// connections. After it, every move is game.Straight.
func (b *Bot) Close() {
	b.cancel()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.life != nil {
		b.end(endTimeout)
	}
	b.endpoint.client.CloseIdleConnections()
}

func (b *Bot) report(err error) {
	if b.options.OnProblem != nil {
		b.options.OnProblem(b.nameBot(err))
	}
}

// nameBot starts an error with the bot's hostname alone, since the rest of a URL may hold a secret.
func (b *Bot) nameBot(err error) error {
	return fmt.Errorf("the bot at %s %w", b.endpoint.base.Host, err)
}

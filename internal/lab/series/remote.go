package series

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
)

const (
	// maxMisses is how many moves in a row without a usable answer forfeit a game.
	maxMisses = 3
	// maxSilentGames is how many games in a row without one usable answer forfeit all the rest.
	// A bot that hangs would otherwise hold up each of them for several timeouts.
	maxSilentGames = 3
	// shownProblems is how many of a bot's problems are printed before they are only counted.
	shownProblems = 3
)

// A remote is a Battlesnake, with a connection for each game that it is playing.
type remote struct {
	name, url string
	options   EntrantOptions
	problems  atomic.Int64

	mu          sync.Mutex
	idle        []*connection
	silentGames int
}

type connection struct {
	*battlesnake.Bot
	missed atomic.Bool
}

func (r *remote) take() (c *connection, err error) {
	r.mu.Lock()
	if n := len(r.idle); n > 0 {
		c, r.idle = r.idle[n-1], r.idle[:n-1]
	}
	r.mu.Unlock()
	if c != nil {
		return c, nil
	}
	c = new(connection)
	c.Bot, err = battlesnake.New(r.url, battlesnake.Options{Timeout: r.options.Timeout, OnProblem: func(err error) {
		c.missed.Store(true)
		r.report(err)
	}})
	return c, err
}

func (r *remote) put(c *connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.idle = append(r.idle, c)
}

func (r *remote) report(err error) {
	if r.problems.Add(1) <= shownProblems {
		r.options.Warn(err.Error())
	}
}

func (r *remote) withdrawn() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.silentGames >= maxSilentGames
}

func (r *remote) countGame(silent bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.silentGames >= maxSilentGames:
	case !silent:
		r.silentGames = 0
	default:
		r.silentGames++
		if r.silentGames == maxSilentGames {
			r.options.Warn(fmt.Sprintf("%s gave no move in %d games in a row, so it forfeits the rest", r.name, maxSilentGames))
		}
	}
}

func (r *remote) close() {
	for _, c := range r.idle {
		c.Close()
	}
	if n := r.problems.Load(); n > shownProblems {
		r.options.Warn(fmt.Sprintf("%s had %d problems in all", r.name, n))
	}
}

func (r *remote) join(ctx context.Context) player {
	if r.withdrawn() {
		return absentPlayer{}
	}
	c, err := r.take()
	if err != nil {
		r.report(err)
		r.countGame(true)
		return absentPlayer{}
	}
	return &remotePlayer{remote: r, connection: c, keepOpen: context.AfterFunc(ctx, c.Close)}
}

type absentPlayer struct{}

func (absentPlayer) Move(*game.State, game.Seat) game.Dir { return game.Straight }
func (absentPlayer) forfeits() bool                       { return true }
func (absentPlayer) leave()                               {}

type remotePlayer struct {
	remote     *remote
	connection *connection
	// keepOpen stops an interruption from closing the connection, and is false if one has.
	keepOpen func() bool
	misses   int
	answered bool
}

func (p *remotePlayer) Move(s *game.State, seat game.Seat) game.Dir {
	p.connection.missed.Store(false)
	move := p.connection.Move(s, seat)
	switch {
	case !s.Moving(seat):
	case p.connection.missed.Load():
		p.misses++
	default:
		p.misses, p.answered = 0, true
	}
	return move
}

func (p *remotePlayer) forfeits() bool { return p.misses >= maxMisses }

func (p *remotePlayer) leave() {
	if p.keepOpen() {
		p.remote.put(p.connection)
	} else {
		p.connection.Close() // waits until /end is sent
	}
	if p.answered || p.misses > 0 {
		p.remote.countGame(!p.answered)
	}
}

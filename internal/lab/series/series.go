// Package series plays many games between bots, side by side, with no clock and no server.
// A duel and a tournament are two ways to count such games.
package series

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/snakewire/snakewire/game"
)

const (
	// MaxPlayers is how many starts Battlesnake's board has.
	MaxPlayers = 8
	// MaxGames is hours of the quickest bots.
	MaxGames = 1_000_000
)

// A Format is the kind of game that a series plays.
type Format interface {
	// begin returns a game's first state, and the function that plays each of its ticks.
	begin(random *rand.Rand, seats []game.Snake) (*game.State, func(*game.Frame), error)
}

// A Series has the same games for every group of entrants that fills a board. A group plays
// each start once for each seat, and moves round by a seat in between.
type Series struct {
	Format   Format
	Entrants []Entrant
	// Players is the size of a group, and Games how many games each group plays.
	Players, Games int
	Seed           uint64
	// Jobs is how many games run at once. No game's result depends on it.
	Jobs int
	// Record, if set, is the folder that gets a replay of each game.
	Record string
}

// Total returns the number of games of all groups together, or an error if that is past MaxGames.
func (s Series) Total() (int, error) {
	total := new(big.Int).Binomial(int64(len(s.Entrants)), int64(s.Players))
	if total.Mul(total, big.NewInt(int64(s.Games))).Cmp(big.NewInt(MaxGames)) > 0 {
		return 0, fmt.Errorf("that makes %v games in all, and the most is %d: lower --games, or enter fewer bots", total, MaxGames)
	}
	return int(total.Int64()), nil
}

// Run gives each game to onGame as it ends: one at a time, in no fixed order. If ctx ends
// first, it drops the games under way and returns the cause.
func (s Series) Run(ctx context.Context, onGame func(Game)) error {
	jobs, running := errgroup.WithContext(ctx)
	jobs.SetLimit(max(1, s.Jobs))
	var mu sync.Mutex
	for f := range s.fixtures() {
		if running.Err() != nil {
			break
		}
		jobs.Go(func() error {
			g, err := s.play(running, f)
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				onGame(g)
			}
			return err
		})
	}
	if err := jobs.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// A fixture is a game that is still to be played.
type fixture struct {
	// number counts from 1, and start from 0.
	number int
	start  uint64
	// entrants is indexed by seat.
	entrants []int
}

// fixtures takes the groups in turn, so that a series that is cut short is still even.
func (s Series) fixtures() iter.Seq[fixture] {
	return func(yield func(fixture) bool) {
		all, number := groups(len(s.Entrants), s.Players), 0
		for i := range s.Games {
			for _, group := range all {
				number++
				turn := i % s.Players
				if !yield(fixture{number, uint64(i / s.Players), slices.Concat(group[turn:], group[:turn])}) {
					return
				}
			}
		}
	}
}

// groups lists every way to choose size of the numbers below n.
func groups(n, size int) (all [][]int) {
	if size == 0 {
		return [][]int{nil}
	}
	for last := size - 1; last < n; last++ {
		for _, rest := range groups(last, size-1) {
			all = append(all, append(rest, last))
		}
	}
	return all
}

// Package fairness measures whether a link decides who wins. Equal bots play in the simulator,
// half of them on lan and half on the link under test.
package fairness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/lab/duel"
	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
)

const (
	// MaxRounds is about a day's work.
	MaxRounds = 1_000_000
	// MaxReaction is slower than any person.
	MaxReaction = time.Second
	// roundsPerWorld is few enough to share out among cores, and enough that the clocks' first
	// seconds do not count for much.
	roundsPerWorld = 10
	// arenaRound is how long an arena match lasts. It counts as one round, won on points.
	arenaRound game.Tick = 600
	// longestRound is above a round's time limit and the pause after it.
	longestRound = 4 * time.Minute
)

// A Test is a series of rounds between two sides: the first on lan, the second on Link.
type Test struct {
	Link   sim.Profile
	Mode   game.Mode
	Rounds int
	Seed   uint64
	// PerSide is the number of players on each side. With 0 it is 2, or 4 in arena.
	PerSide int
	// Reaction is how much later than their screens all players learn of the others' moves.
	Reaction time.Duration
	Level    bool
	Boost    bool
	Without  sender.Without
	Fake     Fake
	// OnRound, if set, is given the result so far after each round.
	OnRound func(Result)
}

// A Result counts rounds, deaths and swerves. Each pair has the side on lan first.
type Result struct {
	duel.Result
	Deaths  [2]int `json:"deaths"`
	Mercies [2]int `json:"mercies"`
}

func (r *Result) add(other Result) {
	r.Draws, r.Ticks = r.Draws+other.Draws, r.Ticks+other.Ticks
	for side := range r.Wins {
		r.Wins[side] += other.Wins[side]
		r.Deaths[side] += other.Deaths[side]
		r.Mercies[side] += other.Mercies[side]
	}
}

// Check names what is out of range.
func (t Test) Check() error {
	switch {
	case t.Rounds < 1 || t.Rounds > MaxRounds:
		return fmt.Errorf("rounds is %d; it must be from 1 to %d", t.Rounds, MaxRounds)
	case t.Reaction < 0 || t.Reaction > MaxReaction:
		return fmt.Errorf("the reaction is %v; it must be from 0 to %v", t.Reaction, MaxReaction)
	case t.PerSide < 0 || t.PerSide > game.MaxSeats/2:
		return fmt.Errorf("a side has %d players; it must have from 1 to %d", t.PerSide, game.MaxSeats/2)
	}
	return t.settings().Check()
}

func (t Test) players() int {
	if t.Mode.DropIn() {
		return 2 * cmp.Or(t.PerSide, 4)
	}
	return 2 * cmp.Or(t.PerSide, 2)
}

func (t Test) settings() lobby.Settings {
	s := lobby.DefaultSettings(t.Mode)
	s.Seats, s.Rules.Rounds, s.Rules.Boost, s.Level = t.players(), game.MaxRounds, t.Boost, t.Level
	if t.Mode.DropIn() {
		s.Rules.TimeLimit = arenaRound
	}
	return s
}

// Run plays the rounds on all cores. The same test gives the same result. If ctx ends first, it
// returns the rounds that were finished, with the cause.
func (t Test) Run(ctx context.Context) (Result, error) {
	if err := t.Check(); err != nil {
		return Result{}, err
	}
	var total Result
	var mu sync.Mutex
	count := func(round Result) {
		mu.Lock()
		defer mu.Unlock()
		total.add(round)
		if t.OnRound != nil {
			t.OnRound(total)
		}
	}
	worlds, running := errgroup.WithContext(ctx)
	worlds.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < t.Rounds && running.Err() == nil; first += roundsPerWorld {
		worlds.Go(func() error {
			return t.playWorld(running, uint64(first/roundsPerWorld), min(roundsPerWorld, t.Rounds-first), count)
		})
	}
	err := worlds.Wait()
	return total, cmp.Or(err, context.Cause(ctx))
}

// playWorld plays some rounds in one room. The sides swap seats from one world to the next.
func (t Test) playWorld(ctx context.Context, index uint64, rounds int, count func(Result)) error {
	seed := t.Seed<<32 ^ index
	w, err := sim.New(seed, host.Options{Without: t.Without})
	if err != nil {
		return err
	}
	keeper := scorekeeper{world: w, sides: map[string]int{}}
	for i := range uint64(t.players()) {
		name, side := fmt.Sprint("player ", i+1), int((i+index)%2)
		keeper.sides[name] = side
		c := w.Add(name, [...]sim.Profile{sim.LAN, t.Link}[side], &player.Create{Room: "test", OrJoin: true, Settings: t.settings()})
		c.NeverReady = true
		p := newPerson(w, c, seed+i<<24, t)
		if side == 1 {
			t.Fake.apply(p)
		}
	}
	allIn := w.RunUntil(time.Minute, func() bool {
		rooms := w.Server.Host.Rooms()
		return len(rooms) == 1 && rooms[0].People == t.players()
	})
	for _, c := range w.Clients {
		c.NeverReady = false
		c.Send(&player.Ready{Ready: true})
	}
	for range rounds {
		round, ended := keeper.playRound()
		if err := cmp.Or(w.Err(), context.Cause(ctx)); err != nil {
			return err
		}
		if !allIn || !ended {
			return errors.New("a round did not finish; the link may be too bad to play on")
		}
		count(round)
	}
	return nil
}

// A scorekeeper watches the server's state.
type scorekeeper struct {
	world   *sim.World
	sides   map[string]int // by name
	tick    game.Tick      // the last one looked at
	mercies [2]int         // up to the last round
}

func (k *scorekeeper) playRound() (round Result, ended bool) {
	// No snake dies twice in a look, and a round's end stays for longer than one.
	const look = 500 * time.Millisecond
	for end := k.world.Now() + longestRound; !ended && k.world.Now() < end; {
		k.world.Run(look)
		for s := range k.world.Server.Host.Matches() {
			ended = k.look(s, &round)
		}
	}
	var mercies [2]int
	for _, c := range k.world.Clients {
		mercies[k.sides[c.Name]] += c.Player.Report().Mercies
	}
	round.Mercies, k.mercies = [2]int{mercies[0] - k.mercies[0], mercies[1] - k.mercies[1]}, mercies
	return round, ended
}

// look counts what has happened since the last one, and reports whether that ended the round.
func (k *scorekeeper) look(s *game.State, round *Result) (ended bool) {
	if s.Tick < k.tick { // a new match
		k.tick = 0
	}
	ended = s.RoundEnd > k.tick
	for i, snake := range s.Snakes {
		if snake.Death.Tick > k.tick {
			round.Deaths[k.sides[snake.Name]]++
		}
		if ended && s.Winners.Has(game.Seat(i)) {
			round.Wins[k.sides[snake.Name]]++
		}
	}
	if ended {
		round.Ticks, round.Draws = int(s.RoundEnd-s.RoundStart), 1-round.Wins[0]-round.Wins[1]
	}
	k.tick = s.Tick
	return ended
}

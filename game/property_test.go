package game_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// crampedMap has a bit of everything, close enough together that it all meets.
func crampedMap(t require.TestingT) *game.Map {
	m, err := game.NewMap(game.Layout{
		Width: 13, Height: 11,
		Walls:   []game.Point{{X: 4, Y: 4}, {X: 4, Y: 5}, {X: 12, Y: 0}},
		Spawns:  []game.Point{{X: 1, Y: 1}, {X: 11, Y: 9}},
		Portals: [][2]game.Point{{{X: 0, Y: 7}, {X: 8, Y: 3}}},
	})
	require.NoError(t, err)
	return m
}

// rulesFrom spreads the bits of n over every mode and option.
func rulesFrom(n uint8) game.Rules {
	return game.Rules{
		Mode: game.Mode(n & 3), Rounds: game.MaxRounds, Wrap: n&4 != 0, Teams: n & 8 / 4, Hunger: n&16 != 0,
		Pickups: true, Food: game.FoodSupply(n >> 5 & 3), TimeLimit: game.Tick(n & 128),
	}
}

// playMatches has wary players play seeded matches under many rules, while people come
// and go. It calls check after each tick, with a state to spare from before it.
func playMatches(t *testing.T, check func(before *game.State, frame *game.Frame, after *game.State)) {
	causes, rings := map[game.Cause]bool{}, false
	for seed := range uint64(64) {
		rng, referee := rand.New(rand.NewPCG(seed, 1)), newReferee(seed)
		state, before := newMatch(t, rulesFrom(uint8(seed*37)), crampedMap(t), 5), new(game.State)
		for state.Tick < 400 && !state.Over {
			before.CopyFrom(state)
			frame := waryFrame(state, rng)
			referee.Step(state, &frame)
			check(before, &frame, state)
			require.False(t, t.Failed(), "seed %d, tick %d", seed, state.Tick)
			for _, snake := range state.Snakes {
				causes[snake.Death.Cause] = true
			}
			rings = rings || state.Wall(game.Point{})
		}
	}
	assert.Len(t, causes, 5, "the matches met every cause of death")
	assert.True(t, rings, "and a ring closed")
}

func waryFrame(s *game.State, rng *rand.Rand) (frame game.Frame) {
	for seat, snake := range s.Snakes {
		for try := 0; snake.Alive && try < 12; try++ {
			d := game.Dirs()[rng.IntN(4)]
			frame.Moves[seat] = d
			if next := s.Next(snake.Head(), d); snake.CanFace(d) && !s.WallAt(next, s.Tick+1) && !s.Occupied(next) {
				break
			}
		}
	}
	if seat := game.Seat(rng.IntN(6)); rng.IntN(30) == 0 {
		kinds := []game.EventKind{game.PlayerJoins, game.PlayerJoins, game.PlayerLeaves, game.StandInSteers, game.HandBack}
		player := game.Player{Team: uint8(seat % 2)}
		frame.Events = []game.Event{{Kind: kinds[rng.IntN(len(kinds))], Seat: seat, Tick: s.Tick + 3, Player: player}}
	}
	return frame
}

func sameSnake(a, b game.Snake) bool {
	return slices.Equal(a.Body, b.Body) && a.Alive == b.Alive && a.Heading == b.Heading && a.GhostUntil == b.GhostUntil &&
		a.Score == b.Score && a.Kills == b.Kills && a.Wins == b.Wins && a.Longest == b.Longest &&
		a.Death.Tick == b.Death.Tick && a.Death.Cause == b.Death.Cause
}

func TestTheFrameHoldsAllThatTheRefereeDid(t *testing.T) {
	playMatches(t, func(before *game.State, frame *game.Frame, after *game.State) {
		before.Step(frame)
		assert.Equal(t, after.Hash(), before.Hash())
		assert.True(t, slices.EqualFunc(after.Snakes, before.Snakes, sameSnake))
	})
}

func TestSeatOrderDoesNotMatter(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	playMatches(t, func(before *game.State, frame *game.Frame, _ *game.State) {
		order := rng.Perm(len(before.Snakes))
		p, moved := before.Position, game.Frame{}
		p.Snakes = make([]game.Snake, len(order))
		for from, to := range order {
			p.Snakes[to], moved.Moves[to] = before.Snakes[from], frame.Moves[from]
		}
		shuffled, err := game.NewState(p)
		require.NoError(t, err)
		played := before.Playing()
		shuffled.Step(&moved)
		before.Step(&game.Frame{Moves: frame.Moves})
		for from, to := range order {
			assert.True(t, sameSnake(before.Snakes[from], shuffled.Snakes[to]))
			assert.True(t, !played || before.Winners.Has(game.Seat(from)) == shuffled.Winners.Has(game.Seat(to)))
		}
		assert.True(t, slices.Equal(before.Items, shuffled.Items))
		assert.Equal(t, before.RoundEnd, shuffled.RoundEnd)
	})
}

// fromSnapshot rebuilds a state from its position, less what the dead leave behind.
func fromSnapshot(t require.TestingT, s *game.State) *game.State {
	p := s.Position
	p.Snakes = slices.Clone(p.Snakes)
	for i := range p.Snakes {
		if dead := &p.Snakes[i]; !dead.Alive {
			dead.Body, dead.Heading, dead.Start, dead.GhostUntil, dead.Hunger = nil, 0, 0, 0, 0
		}
	}
	restored, err := game.NewState(p)
	require.NoError(t, err)
	return restored
}

func TestASnapshotPlaysOnWithTheSameHashes(t *testing.T) {
	var joined *game.State
	playMatches(t, func(before *game.State, frame *game.Frame, after *game.State) {
		if before.Tick%23 == 0 {
			joined = fromSnapshot(t, before)
		}
		for _, state := range []*game.State{joined, fromSnapshot(t, before)} {
			state.Step(frame)
			assert.Equal(t, after.Hash(), state.Hash())
		}
	})
}

// senselessFrame reads a frame from any bytes, mostly near enough to sense to take effect.
func senselessFrame(s *game.State, data []byte) (frame game.Frame, rest []byte) {
	next := func(limit uint8) uint8 {
		if len(data) == 0 {
			return 0
		}
		b := data[0]
		data = data[1:]
		if b >= 240 {
			return b
		}
		return b % limit
	}
	for seat := range 4 {
		frame.Moves[seat] = game.Dir(next(5))
	}
	for range next(4) % 16 {
		frame.Events = append(frame.Events, game.Event{
			Kind: game.EventKind(next(8)), Seat: game.Seat(next(4)), Heading: game.Dir(next(5)), Item: game.ItemKind(next(4)),
			At:   game.Point{X: int16(int8(next(14))), Y: int16(next(12))},
			Tick: s.Tick + game.Tick(int8(next(3)))*game.Tick(next(2)), Player: game.Player{Team: next(5)},
		})
	}
	return frame, data
}

func FuzzStep(f *testing.F) {
	for seed := range uint8(32) {
		data := make([]byte, 3000)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // never fails
		f.Add(seed*37, data)
	}
	m := crampedMap(f)
	f.Fuzz(func(t *testing.T, rules uint8, data []byte) {
		state, referee := newMatch(t, rulesFrom(rules), m, 4), newReferee(1)
		for len(data) > 0 {
			var frame game.Frame
			frame, data = senselessFrame(state, data)
			referee.Step(state, &frame)
			// NewState holds the snakes to their limits, and builds the index afresh.
			fresh := fromSnapshot(t, state)
			require.True(t, slices.Equal(state.Items, fresh.Items), "one item a cell, in order, on open floor")
			for i := range m.Width() * m.Height() {
				p := game.Point{X: int16(i % m.Width()), Y: int16(i / m.Width())}
				if state.Occupied(p) != fresh.Occupied(p) || state.Wall(p) != fresh.Wall(p) {
					t.Fatalf("tick %d: the index is stale at %v", state.Tick, p)
				}
			}
		}
	})
}

func TestAFloodOfEventsFillsTheBoardAndNoMore(t *testing.T) {
	b := newBoard(t, `A... ....`, mode(game.Arena), wrap, with('A', func(s *game.Snake) { s.GhostUntil = game.Never }))
	var flood []game.Event
	for i := range int16(256) {
		flood = append(flood,
			game.Event{Kind: game.ItemAppears, Item: game.Grow, At: game.Point{X: i % 8, Y: i / 8 % 4}},
			game.Event{Kind: game.PlayerJoins, Seat: game.Seat(max(1, i))})
	}
	for range game.MaxLength / 4 {
		b.step(nil, flood...)
	}
	assert.Len(t, b.Items, 8)
	assert.Len(t, b.Snakes, game.MaxSeats)
	assert.Len(t, b.snake('A').Body, game.MaxLength)
}

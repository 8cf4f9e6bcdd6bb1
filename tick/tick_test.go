package tick

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

const ms = time.Millisecond

var zero = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// runners returns a wrapping board with a snake heading right in each of n seats.
func runners(t *testing.T, n int) *game.State {
	p := game.Position{Rules: game.DefaultRules(game.Arena), Map: game.DefaultMap(), Round: 1}
	p.Rules.Wrap = true
	for seat := range int16(n) {
		body := []game.Point{{X: 5, Y: 4 * seat}, {X: 4, Y: 4 * seat}, {X: 3, Y: 4 * seat}}
		p.Snakes = append(p.Snakes, game.Snake{Seated: true, Alive: true, Heading: game.Right, Body: body})
	}
	s, err := game.NewState(p)
	require.NoError(t, err)
	return s
}

// A table is a sealer with one client in each seat, on a clock that the test moves.
type table struct {
	*Sealer
	clients []*Peer
	now     time.Duration
	seals   []Sealed
	behind  bool // with reading moves
}

func newTable(t *testing.T, seats int, o SealerOptions) *table {
	o.Period = DefaultPeriod
	tb := &table{Sealer: NewSealer(zero, runners(t, seats), o)}
	for seat := range game.Seat(seats) {
		tb.clients = append(tb.clients, tb.Add())
		tb.clients[seat].Seats = game.SeatSet(0).With(seat)
	}
	return tb
}

func (tb *table) runTo(at time.Duration) {
	for {
		if tb.behind {
			tb.Behind(zero.Add(tb.now))
		}
		seal, wake := tb.Poll(zero.Add(tb.now))
		switch next := wake.Sub(zero); {
		case seal:
			sealed := tb.Seal(zero.Add(tb.now))
			tb.state.Step(&sealed.Frame)
			tb.seals = append(tb.seals, sealed)
		case next <= at:
			tb.now = next
		default:
			tb.now = at
			return
		}
	}
}

func (tb *table) move(at time.Duration, seat int, through game.Tick, turns ...Turn) []LateTurn {
	tb.runTo(at)
	late := tb.Receive(zero.Add(at), tb.clients[seat], Moves{Through: through, Seen: tb.state.Tick, Turns: turns})
	tb.runTo(at)
	return late
}

func due(t game.Tick) time.Duration { return time.Duration(t) * DefaultPeriod }

func TestATickIsSealedWhenItsLastMoveComes(t *testing.T) {
	tb := newTable(t, 2, SealerOptions{})
	tb.move(20*ms, 0, 1)
	assert.Empty(t, tb.seals)
	tb.move(30*ms, 1, 0, Turn{1, 1, game.Up})
	require.Len(t, tb.seals, 1, "a turn sent at the key press is a move")
	assert.Equal(t, -70*ms, tb.seals[0].PastDue)
	assert.Equal(t, game.Up, tb.seals[0].Frame.Moves[1])
	assert.Equal(t, Feedback{1, 80 * ms}, tb.clients[0].Feedback())
	assert.Zero(t, tb.clients[1].Feedback(), "but does not steer the clock")
}

func TestATickIsNotSealedBeforeItOpensOrItsMinimumWait(t *testing.T) {
	for _, wait := range []time.Duration{0, 80 * ms} {
		tb := newTable(t, 1, SealerOptions{MinWait: wait})
		tb.move(0, 0, 3)
		tb.runTo(due(3))
		require.Len(t, tb.seals, 3)
		assert.Equal(t, wait-DefaultPeriod, tb.seals[2].PastDue)
	}
}

func TestWithNobodyToWaitForATickIsSealedWhenDue(t *testing.T) {
	tb := newTable(t, 1, SealerOptions{})
	tb.clients[0].Seats = 0
	tb.runTo(due(2))
	assert.Equal(t, []Sealed{{}, {}}, tb.seals)
}

func TestALateTurnIsPlayedForThreeTicks(t *testing.T) {
	for late, played := range map[game.Tick]bool{1: true, 3: true, 4: false} {
		tb := newTable(t, 1, SealerOptions{NoGrace: true})
		reported := tb.move(due(late)+10*ms, 0, late+1, Turn{0, 1, game.Up})
		assert.Equal(t, []LateTurn{{0, 1, due(late-1) + 10*ms}}, reported)
		assert.Equal(t, played, tb.state.Snakes[0].Heading == game.Up, "%d ticks late", late)
	}
}

func TestMovesThatBreakTheRulesAreDropped(t *testing.T) {
	tb := newTable(t, 2, SealerOptions{})
	tb.move(10*ms, 0, 1)
	tb.move(20*ms, 0, 1, Turn{0, 1, game.Up}, Turn{1, 1, game.Up}, Turn{0, 1000, game.Up})
	tb.move(30*ms, 1, 1000)
	assert.Empty(t, tb.seals, "a move absurdly far ahead")
	tb.move(40*ms, 1, 1)
	assert.Equal(t, game.Moves{}, tb.seals[0].Frame.Moves, "a change to a sent move, and another's seat")
	assert.Empty(t, tb.turns)
}

func TestHoldingMovesBackRunsOutOfCredit(t *testing.T) {
	for _, laggards := range []int{1, 5} {
		tb := newTable(t, laggards, SealerOptions{})
		const ticks = 2000
		// They take turns, so that their waits add up, and are punctual often enough to keep their seats.
		for n := game.Tick(1); n <= ticks; n++ {
			slow := int(n) % 5
			for seat := range laggards {
				if seat != slow {
					tb.move(due(n)-5*ms, seat, n)
				}
			}
			if slow < laggards {
				tb.move(due(n)+44*ms, slow, n)
			}
		}
		var total time.Duration
		for _, sealed := range tb.seals {
			require.Less(t, sealed.PastDue, DefaultPeriod/2)
			total += max(0, sealed.PastDue)
		}
		assert.Less(t, total/ticks, min(time.Duration(laggards)*2500*time.Microsecond, 10*ms))
	}
}

func TestAStandInComesAfterFiveMissesAndGoesWithNotice(t *testing.T) {
	tb := newTable(t, 1, SealerOptions{})
	tb.clients[0].RTT = 300 * ms
	snake := &tb.state.Snakes[0]
	tb.runTo(due(5))
	assert.Zero(t, snake.StandInUntil)
	tb.runTo(due(6))
	assert.Equal(t, game.Never, snake.StandInUntil)
	for n := game.Tick(7); n <= 10; n++ {
		assert.Equal(t, game.Never, snake.StandInUntil)
		tb.move(due(n)-5*ms, 0, n)
	}
	tb.runTo(due(10))
	assert.Equal(t, game.Tick(19), snake.StandInUntil, "the round trip and half a second ahead")
}

func TestAHabitOfMissingMostIsATimeout(t *testing.T) {
	tb := newTable(t, 1, SealerOptions{})
	for n := game.Tick(1); n <= 30; n++ {
		tb.move(due(n)+60*ms, 0, n)
		assert.Equal(t, n > 24, tb.state.Snakes[0].StandInUntil == game.Never, "tick %d", n)
	}
}

func TestAPlayerWhoSeesNothingGetsAStandIn(t *testing.T) {
	tb := newTable(t, 1, SealerOptions{})
	for n := game.Tick(1); n <= 25; n++ {
		tb.runTo(due(n) - 5*ms)
		tb.Receive(zero.Add(tb.now), tb.clients[0], Moves{Through: n})
		tb.runTo(tb.now)
		assert.Equal(t, n > 21, tb.state.Snakes[0].StandInUntil == game.Never, "tick %d", n)
	}
}

func TestTheClockStretchesByATenthAndJumpsWhenFarBehind(t *testing.T) {
	// steps returns the gaps between commits, when the link grows by a delay at tick 50.
	steps := func(delay time.Duration) (gaps []time.Duration) {
		c := NewClock(zero, Timing{Next: 1, Due: DefaultPeriod, Period: DefaultPeriod}, 0)
		last := zero
		for n := game.Tick(1); n <= 100; n++ {
			at := c.Wake()
			c.Advance(at)
			arrives := at.Sub(zero)
			if n >= 50 {
				arrives += delay
				gaps = append(gaps, at.Sub(last))
			}
			c.Steer(Feedback{n, due(n) - arrives})
			last = at
			if n == 100 {
				assert.InDelta(t, c.Margin(), due(n)-arrives, float64(ms), "it ends one margin ahead")
			}
		}
		return gaps
	}
	for _, delay := range []time.Duration{35 * ms, -35 * ms} {
		for _, gap := range steps(delay) {
			assert.InDelta(t, DefaultPeriod, gap, float64(10*ms))
		}
	}
	assert.Less(t, steps(90 * ms)[2], 20*ms)
}

func TestARollbackOnEveryTickEndsInTheServersState(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	server, p := runners(t, 2), NewPredictor(runners(t, 2))
	server.Snakes[0].GhostUntil, p.Confirmed().Snakes[0].GhostUntil = game.Never, game.Never
	p.Seats = 1
	for n := game.Tick(1); n <= 500; n++ {
		require.True(t, p.Press(0, []game.Dir{game.Right, game.Up}[n%2]))
		p.Commit(n)

		// The server never hears of a turn, and the other snake never goes where it is expected.
		f := game.Frame{Moves: game.Moves{1: game.Dirs()[random.IntN(4)]}}
		server.Step(&f)
		require.True(t, p.Confirm(&f).RolledBack, "tick %d", n)
		require.Equal(t, server.Hash(), p.Confirmed().Hash())
		require.Equal(t, server.Snakes[0].Body, p.Forecast(n).Snakes[0].Body)
	}
}

func TestOthersAreExtrapolatedOnlyAFewCellsWhileFramesStall(t *testing.T) {
	p := NewPredictor(runners(t, 2))
	p.Seats = 1
	p.Commit(10)
	f := p.Forecast(10)
	assert.Equal(t, game.Point{X: 15}, f.Snakes[0].Body[0], "the player's own snake goes on")
	assert.Equal(t, []game.Point{{X: 6, Y: 4}, {X: 7, Y: 4}, {X: 8, Y: 4}, {X: 9, Y: 4}}, f.Snakes[1].Ahead)
}

func TestOthersAreExtrapolatedAndACollisionWaitsForTheFrame(t *testing.T) {
	state := runners(t, 2)
	p := NewPredictor(state)
	p.Seats = 1
	p.Commit(3)
	f := p.Forecast(3)
	assert.Equal(t, game.Point{X: 8}, f.Snakes[0].Body[0])
	assert.Equal(t, state.Snakes[1].Body, f.Snakes[1].Body)
	assert.Equal(t, []game.Point{{X: 6, Y: 4}, {X: 7, Y: 4}, {X: 8, Y: 4}}, f.Snakes[1].Ahead)

	state.Rules.Wrap = false
	require.True(t, p.Press(0, game.Up))
	p.Commit(6)
	f = p.Forecast(6)
	assert.True(t, f.Snakes[0].Held)
	assert.Equal(t, game.Point{X: 8}, f.Snakes[0].Body[0])
	assert.True(t, p.Confirmed().Snakes[0].Alive)
}

func TestEachKeyIsCheckedAgainstTheOneBeforeIt(t *testing.T) {
	p := NewPredictor(runners(t, 1))
	p.Seats = 1
	for _, dir := range []game.Dir{game.Left, game.Right, game.Up, game.Up, game.Down, game.Left, game.Down, game.Right} {
		p.Press(0, dir)
	}
	assert.Equal(t, []Turn{{0, 1, game.Up}, {0, 2, game.Left}, {0, 3, game.Down}}, p.Moves(0).Turns)
}

func TestMovesThatTheServerHasYetToReadAreWaitedFor(t *testing.T) {
	tb := newTable(t, 2, SealerOptions{})
	tb.behind = true
	tb.move(20*ms, 0, 20)
	tb.runTo(due(1) + 300*ms)
	assert.Empty(t, tb.move(tb.now, 1, 1, Turn{1, 1, game.Up}), "the turn is not late")
	require.Len(t, tb.seals, 1)
	assert.Equal(t, game.Up, tb.seals[0].Frame.Moves[1])

	tb.runTo(due(9) + maxBacklog)
	require.Len(t, tb.seals, 9, "one who is really silent does not stop the room")
	for _, sealed := range tb.seals {
		assert.Zero(t, sealed.Missed)
		assert.Empty(t, sealed.Frame.Events)
	}
	assert.Equal(t, peerCredit, tb.clients[1].credit)
}

func TestZeroOptionsAndZeroTimingMeanTheDefaultTick(t *testing.T) {
	s := NewSealer(zero, runners(t, 1), SealerOptions{})
	s.Receive(zero, s.Add(), Moves{Through: 1})
	_, wake := s.Poll(zero)
	assert.Equal(t, zero.Add(DefaultPeriod), wake)

	c := NewClock(zero, Timing{}, 0)
	c.Change(PaceChange{From: 5})
	c.Advance(zero.Add(time.Second))
	assert.EqualValues(t, 11, c.Tick())
}

package game_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// lap takes a snake once round a track of 18×2 cells.
func lap() (dirs []game.Dir) {
	for _, d := range [][2]game.Dir{{right, down}, {left, up}} {
		for range 17 {
			dirs = append(dirs, d[0])
		}
		dirs = append(dirs, d[1])
	}
	return dirs
}

// racetrack has 8 snakes of 30 cells on 40×22, and frames that take each round its own track.
func racetrack(t require.TestingT) (*game.State, []game.Frame) {
	dirs := lap()
	p := game.Position{Rules: game.DefaultRules(game.Classic), Map: openMap(t, 40, 22), Round: 1, RoundStart: 1}
	p.Rules.TimeLimit = game.MaxTimeLimit
	frames := make([]game.Frame, len(dirs))
	for seat := range int16(8) {
		body := []game.Point{{X: 1 + seat%2*20, Y: 1 + seat/2*5}}
		for i := 1; i < 30; i++ {
			body = append(body, body[i-1].Add(dirs[len(dirs)-i].Opposite()))
		}
		p.Snakes = append(p.Snakes, game.Snake{Seated: true, Alive: true, Body: body, Heading: up})
		p.Items = append(p.Items, game.Item{At: game.Point{X: seat, Y: 21}})
		for i, d := range dirs {
			frames[i].Moves[seat] = d
		}
	}
	state, err := game.NewState(p)
	require.NoError(t, err)
	return state, frames
}

func TestStepAndCopyFromDoNotAllocate(t *testing.T) {
	start, frames := racetrack(t)
	state := start.Clone()
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		state.CopyFrom(start)
		for i := range frames {
			state.Step(&frames[i])
		}
	}))
	assert.Equal(t, start.Snakes[7].Body, state.Snakes[7].Body, "a whole lap")
}

func BenchmarkStep(b *testing.B) {
	start, frames := racetrack(b)
	state, next := start.Clone(), 0
	b.ReportAllocs()
	for b.Loop() {
		if state.Tick == game.MaxTimeLimit-1 { // the round must not end, or Step would idle
			state.CopyFrom(start)
			next = 0
		}
		state.Step(&frames[next])
		next++
		if next == len(frames) {
			next = 0
		}
	}
	for seat := range game.Seat(8) {
		require.True(b, state.Moving(seat))
	}
}

func BenchmarkHash(b *testing.B) {
	state, _ := racetrack(b)
	for b.Loop() {
		state.Hash()
	}
}

func BenchmarkCopyFrom(b *testing.B) {
	start, _ := racetrack(b)
	state := start.Clone()
	for b.Loop() {
		state.CopyFrom(start)
	}
}

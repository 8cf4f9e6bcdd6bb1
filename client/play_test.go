package client_test

import (
	"context"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/client"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

type botFunc func(*game.State, game.Seat) game.Dir

func (f botFunc) Move(s *game.State, seat game.Seat) game.Dir { return f(s, seat) }

// crowded is an endless arena with bots.
func crowded(s *lobby.Settings) {
	s.Rules, s.Fill, s.Period = game.DefaultRules(game.Arena), 6, 60*time.Millisecond
}

func TestAHeldRoomGivesEveryEntrantTheSameResult(t *testing.T) {
	s := serve(t, "")
	var results [3][]client.Result
	var entrants sync.WaitGroup
	for i, name := range []string{"ada", "bob", "cy"} {
		c := enter(t, s, name, client.JoinOptions{Room: "final", Settings: func(s *lobby.Settings) { s.Rules.Mode, s.WaitFor = game.Arena, 3 }})
		entrants.Go(func() {
			o := client.PlayOptions{Matches: 1, OnResult: func(r client.Result) { results[i] = append(results[i], r) }}
			assert.NoError(t, c.Play(bounded(t), botFunc(bots.StandIn), o))
			assert.Equal(t, lobby.Results, c.Look().Room.Phase, "it does not get ready for one more")
		})
		if name == "bob" {
			v, err := c.Wait(bounded(t), func(v client.View) bool { return v.Room.Members[0].Ready && v.Room.Members[1].Ready })
			require.NoError(t, err)
			assert.Equal(t, lobby.Waiting, v.Room.Phase)
		}
	}
	entrants.Wait()
	for seat, r := range results {
		require.Len(t, r, 1)
		assert.Len(t, r[0].Placings, 3)
		assert.Equal(t, client.Result{Mode: game.Arena, Map: "open", Placings: results[0][0].Placings, Seat: game.Seat(seat)}, r[0])
	}
}

func TestAPressTurnsTheSnake(t *testing.T) {
	ada := enter(t, serve(t, ""), "ada", client.JoinOptions{Room: "den", Settings: crowded})
	ada.Ready()
	v, err := ada.Wait(bounded(t), func(v client.View) bool { return v.State != nil && v.State.Moving(v.Seat) })
	require.NoError(t, err)
	turn := v.State.Snake(v.Seat).Heading%game.Left + 1
	_, err = ada.Wait(bounded(t), func(v client.View) bool {
		ada.Press(turn)
		return v.State.Snake(v.Seat).Heading == turn
	})
	assert.NoError(t, err)
}

func TestABotThatWaitsForTrueStatesIsShownThoseOfItsReplay(t *testing.T) {
	s, file := serve(t, ""), filepath.Join(t.TempDir(), "match.snake")
	var first *game.State
	ctx, stop := context.WithCancel(bounded(t))
	bot := botFunc(func(s *game.State, _ game.Seat) game.Dir {
		first = s
		stop()
		return game.Straight
	})
	require.NoError(t, client.Run(ctx, inviteTo(s).Word(), bot, client.RunOptions{
		Dial: client.Options{Record: file},
		Join: client.JoinOptions{Room: "den", Settings: func(s *lobby.Settings) { s.Fill, s.Period = 2, tick.MaxPeriod }},
		Play: client.PlayOptions{Confirmed: true},
	}))
	match, err := client.OpenReplay(file)
	require.NoError(t, err)
	var hashes []game.Hash
	for _, state := range match.Ticks() {
		hashes = append(hashes, state.Hash())
	}
	assert.Contains(t, hashes, first.Hash())
}

func TestTheOwnerOfABotThatDoesNotFitInATickIsToldOnce(t *testing.T) {
	s := serve(t, "")
	var problems []error
	ctx, stop := context.WithCancel(bounded(t))
	moves := 0
	slow := botFunc(func(s *game.State, seat game.Seat) game.Dir {
		if s.Moving(seat) {
			time.Sleep(65 * time.Millisecond)
			moves++
		}
		if moves == 12 {
			stop()
		}
		return bots.StandIn(s, seat)
	})
	require.NoError(t, client.Run(ctx, inviteTo(s).Word(), slow, client.RunOptions{
		Dial: client.Options{OnProblem: func(err error) { problems = append(problems, err) }},
		Join: client.JoinOptions{Room: "den", Settings: crowded},
		Play: client.PlayOptions{Confirmed: true},
	}))
	require.Len(t, problems, 1)
	assert.ErrorContains(t, problems[0], "guessed boards")
}

func TestASeriesInAnEndlessArenaIsWarnedOfAndFailsWhenCutShort(t *testing.T) {
	ctx, stop := context.WithCancel(bounded(t))
	var problem error
	err := client.Run(ctx, inviteTo(serve(t, "")).Word(), nil, client.RunOptions{
		Dial: client.Options{OnProblem: func(err error) { problem = err; stop() }},
		Join: client.JoinOptions{Room: "den", Settings: crowded},
		Play: client.PlayOptions{Matches: 1},
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.ErrorContains(t, problem, "no time limit")
}

func TestPlayEndsWithTheReasonWhenItsRoomIsClosed(t *testing.T) {
	s := serve(t, "")
	closeRoom := botFunc(func(*game.State, game.Seat) game.Dir {
		s.WithHost(func(now time.Time, h *host.Host) { h.CloseRoom(now, "den", "closed for cleaning") })
		return game.Straight
	})
	err := enter(t, s, "ada", client.JoinOptions{Room: "den", Settings: crowded}).Play(bounded(t), closeRoom, client.PlayOptions{})
	assert.ErrorContains(t, err, "closed for cleaning")
}

func TestAReplayStepsToItsLastState(t *testing.T) {
	match, err := client.OpenReplay("../internal/replay/testdata/v1-classic.snake")
	require.NoError(t, err)
	var states []*game.State
	for frame, state := range match.Ticks() {
		if n := len(states); n > 0 {
			next := states[n-1].Clone()
			next.Step(&frame)
			require.Equal(t, next.Hash(), state.Hash())
		}
		states = append(states, state)
	}
	require.Len(t, states, 362)
	assert.Equal(t, match.Placings, lobby.Rank(states[361]))
}

func TestACupsArenaIsNotEndless(t *testing.T) {
	var problem error
	c, ctx := dial(t, serve(t, ""), client.Options{OnProblem: func(err error) { problem = err }}), bounded(t)
	require.NoError(t, c.Join(ctx, client.JoinOptions{Room: "den", Settings: func(s *lobby.Settings) {
		crowded(s)
		s.Cup = 2
	}}))
	require.NoError(t, c.Play(ctx, nil, client.PlayOptions{Matches: 1, Ticks: 1}))
	assert.NoError(t, problem)

	c.Look().Room.Cup.Rows[0].Points = 7
	assert.Zero(t, c.Look().Room.Cup.Rows[0].Points, "a view is the caller's to keep")
}

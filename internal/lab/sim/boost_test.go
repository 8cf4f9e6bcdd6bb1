package sim

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

// A boostStory has ada on an open board, with length to spend and no key but the test's.
type boostStory struct {
	story
	ada *Client
	// played has a # for each confirmed tick in which she boosted, and a dot for the others.
	played string
}

func newBoostStory(t *testing.T, link Profile) *boostStory {
	settings := lobby.DefaultSettings(game.Trails)
	settings.Map, settings.Fill, settings.Rules.Wrap, settings.Rules.Boost = "void", 2, true, true
	void, err := game.NewMap(game.Layout{Name: "void", Width: game.MaxSide, Height: game.MaxSide})
	require.NoError(t, err)
	options := arenaWith(settings)
	options.Maps = []*game.Map{void}
	s := &boostStory{story: newStory(t, options)}
	s.ada = s.join("ada", link)
	s.ada.NoKeys = true
	s.until("a trail", 30*second, func() bool {
		return s.state() != nil && len(s.state().Snakes) > 0 && len(s.state().Snakes[0].Body) > 8
	})
	s.ada.OnConfirm = func(state *game.State) {
		s.played += map[bool]string{true: "#", false: "."}[state.Snakes[room(s.ada).Seats[0]].Boosting]
	}
	s.nextStep(s.ada)
	s.Run(50 * ms)
	return s
}

func (s *boostStory) tap() { s.ada.Do(func(now time.Time) { s.ada.Player.Boost(now, 0) }) }

// hold keeps the key down for a time, as a keyboard with this repeat delay does.
func (s *boostStory) hold(delay, total time.Duration) {
	s.tap()
	s.Run(delay)
	for held := delay; held < total; held += 30 * ms {
		s.tap()
		s.Run(30 * ms)
	}
}

func (s *boostStory) turn(quarters int) {
	_, heading := shown(s.ada)
	for range quarters {
		heading = clockwise(heading)
	}
	s.ada.Press(heading)
}

// boosts waits for all to be played, and returns the ticks from the first boost to the last.
func (s *boostStory) boosts() string {
	s.Run(second)
	assert.Zero(s.t, s.state().Snakes[0].Death)
	assert.Zero(s.t, report(s.ada).Rollbacks+report(s.ada).LateTurns)
	played := strings.Trim(s.played, ".")
	s.played = ""
	return played
}

func TestATapBoostsForHalfASecondAndShowsBeforeItsFrame(t *testing.T) {
	s := newBoostStory(t, clean(200*ms))
	from, _ := shown(s.ada)
	s.tap()
	s.nextStep(s.ada)
	to, _ := shown(s.ada)
	assert.Equal(t, 2, from.Distance(to))
	assert.NotContains(t, s.played, "#")
	assert.Equal(t, "#####", s.boosts())
}

func TestAHeldKeyBoostsThroughTheRepeatDelayAndStopsSoonAfterItsRelease(t *testing.T) {
	for _, delay := range []time.Duration{250 * ms, 500 * ms} {
		s := newBoostStory(t, LAN)
		s.hold(delay, second)
		assert.Regexp(t, "^#{10,11}$", s.boosts(), delay)
	}
}

func TestASlowKeyboardsDelayIsLearnt(t *testing.T) {
	s := newBoostStory(t, LAN)
	s.hold(660*ms, 750*ms)
	assert.Contains(t, s.boosts(), "#.")
	s.turn(1)
	s.hold(660*ms, 750*ms)
	assert.Regexp(t, "^#{8,9}$", s.boosts())
}

func TestATurnThatEndsTheRepeatsCountsAsOneMoreTap(t *testing.T) {
	s := newBoostStory(t, LAN)
	s.hold(500*ms, 800*ms)
	s.turn(1)
	s.Run(300 * ms)
	s.turn(3)
	assert.Regexp(t, "^#{13}$", s.boosts())
}

func TestATurnAfterTheReleaseAddsNothing(t *testing.T) {
	s := newBoostStory(t, LAN)
	s.hold(500*ms, 800*ms)
	s.Run(70 * ms)
	s.turn(1)
	assert.Regexp(t, "^#{8,9}$", s.boosts())
}

func TestTheKeyForBackwardsEndsABoost(t *testing.T) {
	s := newBoostStory(t, LAN)
	s.tap()
	s.Run(200 * ms)
	s.turn(2)
	assert.Equal(t, "##", s.boosts())
}

func TestADoubleTapIsNotTakenForARepeat(t *testing.T) {
	s := newBoostStory(t, LAN)
	s.tap()
	s.Run(100 * ms)
	s.tap()
	assert.Equal(t, "######", s.boosts())
}

func TestAStandInEndsABoost(t *testing.T) {
	s := newBoostStory(t, LAN)
	s.hold(500*ms, 600*ms)
	snake := &s.state().Snakes[room(s.ada).Seats[0]]
	assert.True(t, snake.Boosting)
	s.ada.Kill()
	s.until("the stand-in", 3*second, func() bool { return snake.StandIn(s.state().Tick) })
	s.Run(200 * ms)
	assert.True(t, snake.Alive)
	assert.False(t, snake.Boosting)
}

func TestBoostingPlayersOnBadLinksStayInStep(t *testing.T) {
	settings := endless()
	settings.Fill, settings.Rules.Food, settings.Rules.Boost = 4, game.PlentyFood, true
	s := newStory(t, arenaWith(settings))
	clients, boosted := []*Client{s.join("far", Far), s.join("awful", Awful)}, 0
	clients[0].OnConfirm = func(state *game.State) {
		for _, snake := range state.Snakes {
			if snake.Alive && snake.Boosting && !snake.Bot {
				boosted++
			}
		}
	}
	s.Run(30 * second)
	assert.Greater(t, boosted, 10)
	for _, c := range clients {
		assert.Zero(t, report(c).Desyncs, c.Name)
	}
}

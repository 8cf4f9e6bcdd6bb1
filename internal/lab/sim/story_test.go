package sim

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
)

const (
	ms     = time.Millisecond
	second = time.Second
)

// clean is a link with nothing wrong but its length.
func clean(rtt time.Duration) Profile { return Profile{RTT: rtt} }

// A story is a world that is audited when its test ends.
type story struct {
	*World
	t *testing.T
}

func newStory(t *testing.T, o host.Options) story {
	t.Helper()
	o.Maps = append(o.Maps, assets.Maps()...)
	w, err := New(1, o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, w.Err()) })
	return story{w, t}
}

// endless is an arena on a wrapping board with no food, where a snake can go straight for ever.
func endless() lobby.Settings {
	s := lobby.DefaultSettings(game.Arena)
	s.Rules.Wrap, s.Rules.Food = true, game.NoFood
	return s
}

func arenaWith(s lobby.Settings) host.Options {
	return host.Options{OpenRooms: []host.OpenRoom{{Name: "arena", Settings: s}}}
}

// play has ada and bob in an endless arena, with their clocks in step.
func play(t *testing.T, adaLink, bobLink Profile) (s story, ada, bob *Client) {
	t.Helper()
	s = newStory(t, arenaWith(endless()))
	ada, bob = s.join("ada", adaLink), s.join("bob", bobLink)
	s.Run(8 * second)
	s.until("both steer", 20*second, func() bool { return steering(ada) && steering(bob) })
	return s, ada, bob
}

// alone has one player, who presses no keys, in an endless arena, just after a step.
func alone(t *testing.T, link Profile) (story, *Client) {
	t.Helper()
	s := newStory(t, arenaWith(endless()))
	ada := s.join("ada", link)
	ada.NoKeys = true
	s.Run(8 * second)
	s.nextStep(ada)
	return s, ada
}

func (s story) join(name string, link Profile) *Client {
	return s.Add(name, link, &player.Join{Room: "arena"})
}

func (s story) until(what string, within time.Duration, done func() bool) {
	s.t.Helper()
	require.True(s.t, s.RunUntil(within, done), "not within %v: %s", within, what)
}

func (s story) nextStep(c *Client) {
	s.t.Helper()
	step := c.Player.Tick()
	s.until("a step", second, func() bool { return c.Player.Tick() != step })
}

func (s story) stats() host.Stats { return s.Server.Host.Stats() }

// state returns the server's only match.
func (s story) state() *game.State {
	for state := range s.Server.Host.Matches() {
		return state
	}
	return nil
}

// inStep checks that a client is confirming ticks, and is not far behind the server.
func (s story) inStep(c *Client) {
	s.t.Helper()
	v := c.View()
	require.NotNil(s.t, v.Match, "%s has no match", c.Name)
	assert.InDelta(s.t, float64(s.state().Tick), float64(v.Match.State.Tick), float64(3+c.Link.RTT/v.Match.Period))
	assert.Zero(s.t, v.Link.Desyncs)
}

func report(c *Client) player.Report { return c.Player.Report() }

func room(c *Client) *player.Room { return c.Player.Overview(c.Now()).Room }

func own(c *Client) (snake *game.Snake, v player.View) {
	v = c.View()
	if v.Match == nil || len(v.Room.Seats) == 0 {
		return nil, v
	}
	return v.Match.State.Snake(v.Room.Seats[0]), v
}

// steering reports whether a client sees its snake move under its own keys.
func steering(c *Client) bool {
	snake, v := own(c)
	return snake != nil && v.Match.State.Moving(v.Room.Seats[0]) && !snake.StandIn(v.Match.Tick+1) && !v.Match.Stalled
}

// shown returns a client's own snake as it is drawn.
func shown(c *Client) (head game.Point, heading game.Dir) {
	v := c.View()
	snake := v.Match.Snakes[v.Room.Seats[0]]
	return snake.Body[0], snake.Heading
}

func clockwise(d game.Dir) game.Dir { return d%4 + 1 }

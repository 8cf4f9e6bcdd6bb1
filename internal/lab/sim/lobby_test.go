package sim

import (
	"fmt"
	"slices"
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

// den puts people in one classic room, in order. None of them is ready.
func den(t *testing.T, names ...string) (story, []*Client) {
	s := newStory(t, host.Options{})
	settings := lobby.DefaultSettings(game.Classic)
	settings.Rules.Rounds = 2
	for _, name := range names {
		s.Add(name, clean(40*ms), &player.Create{Room: "den", OrJoin: true, Settings: settings}).NeverReady = true
		s.Run(second)
	}
	return s, s.Clients
}

func (s story) untilPhase(c *Client, phase lobby.Phase, within time.Duration) {
	s.t.Helper()
	s.until(phase.String(), within, func() bool { return room(c) != nil && room(c).Phase == phase })
}

func ready(clients ...*Client) {
	for _, c := range clients {
		c.Send(&player.Ready{Ready: true})
	}
}

func lastNotice(t *testing.T, c *Client) player.Notice {
	t.Helper()
	notices := c.View().Notices
	require.NotEmpty(t, notices)
	return notices[len(notices)-1]
}

func TestAClassicMatchFromReadyToRematch(t *testing.T) {
	s, people := den(t, "ada", "bob")
	ada, bob := people[0], people[1]
	bob.NoKeys = true
	ready(ada, bob)
	s.untilPhase(ada, lobby.Countdown, second)
	s.untilPhase(ada, lobby.Playing, 3*second)
	s.untilPhase(ada, lobby.Results, 5*time.Minute)
	winner := room(ada).Placings[0]
	assert.Equal(t, "ada", winner.Name)
	assert.True(t, winner.Won)
	assert.EqualValues(t, 2, winner.Rounds)
	assert.Nil(t, ada.View().Match)

	ada.Send(&player.Rematch{})
	bob.Send(&player.Rematch{})
	s.until("a new match", 6*second, func() bool { return steering(ada) })
	assert.Equal(t, lobby.Standing{Played: 1, Won: 1, Points: 1}, room(bob).Occupants[0].Standing)
}

func TestTheNextPersonOwnsTheRoomWhenItsOwnerDropsOrIdles(t *testing.T) {
	for name, vanish := range map[string]func(*Client){
		"killed": (*Client).Kill, "cut off": func(c *Client) { c.Link.Cut(time.Hour) }, "idle": func(*Client) {},
	} {
		t.Run(name, func(t *testing.T) {
			s, people := den(t, "ada", "bob", "cy")
			vanish(people[0])
			ready(people[1:]...)
			s.untilPhase(people[1], lobby.Playing, 35*second)
			assert.Equal(t, room(people[1]).You, room(people[1]).Owner)
		})
	}
}

func TestLeavingBeforeTheStartMakesNoMatchAndNoWin(t *testing.T) {
	for _, phase := range []lobby.Phase{lobby.Countdown, lobby.Playing} {
		s, people := den(t, "ada", "bob")
		ready(people...)
		s.untilPhase(people[0], phase, 3*second)
		people[1].Send(&player.Leave{})
		s.Run(10 * second)
		assert.Equal(t, lobby.Waiting, room(people[0]).Phase)
		assert.Zero(t, room(people[0]).Occupants[0].Standing)
	}
}

func TestAThirdWhoStallsInTheHandshakeHoldsUpNobody(t *testing.T) {
	s, people := den(t, "ada", "bob")
	cy := s.Add("cy", clean(200*ms), &player.Join{Room: "den"})
	s.Run(350 * ms)
	cy.Link.Cut(time.Hour)
	ready(people[:2]...)
	s.until("play", 5*second, func() bool { return steering(people[0]) })
}

func TestTwoWithOneNameCanBeToldApart(t *testing.T) {
	_, people := den(t, "ada", "ada")
	seats := room(people[0]).Occupants
	require.Len(t, seats, 2)
	assert.NotEqual(t, seats[0].Name, seats[1].Name)
	assert.NotEqual(t, seats[0].Colour, seats[1].Colour)
}

func TestACommandOutOfOrderIsNamedAndChangesNothing(t *testing.T) {
	s, people := den(t, "ada")
	ada, before := people[0], room(people[0]).Info
	for _, command := range []player.Command{&player.Rematch{}, &player.List{}, &player.Join{Room: "den"}, &player.Stop{}} {
		notices := len(ada.View().Notices)
		ada.Send(command)
		s.Run(second)
		assert.Len(t, ada.View().Notices, notices+1)
		assert.Equal(t, lobby.OutOfOrder, lastNotice(t, ada).Code)
		assert.Equal(t, before, room(ada).Info)
	}
}

func TestCommandsAndChatSurviveAHungConnection(t *testing.T) {
	s, people := den(t, "ada", "bob")
	ada, bob := people[0], people[1]
	ada.Send(&player.Say{Text: "one"})
	s.Run(second)
	ada.Link.HangTCP()
	ada.Send(&player.Say{Text: "two"})
	bob.Send(&player.Say{Text: "are you there?"})
	s.Run(5 * second)
	for _, c := range people {
		var lines []string
		for _, line := range room(c).Chat {
			lines = append(lines, line.Text)
		}
		assert.Equal(t, []string{"one", "are you there?", "two"}, lines)
	}
}

func TestGuestsAtOneKeyboardSteerTheirOwnSnakes(t *testing.T) {
	s := newStory(t, arenaWith(endless()))
	ada := s.Add("ada", Wifi, &player.Join{Party: lobby.Party{Guests: []string{"bob", "cy", "di"}}})
	ada.NoKeys = true
	s.until("play", 5*second, func() bool { return steering(ada) })
	before := s.state().Clone()
	ada.Do(func(now time.Time) { ada.Player.Press(now, 2, clockwise(before.Snakes[2].Heading)) })
	s.Run(500 * ms)
	for seat, snake := range s.state().Snakes {
		assert.Equal(t, seat == 2, snake.Heading != before.Snakes[seat].Heading, snake.Name)
	}
}

func TestSpectatorsSeeEmotesAndAreNeverWaitedFor(t *testing.T) {
	s, ada := alone(t, LAN)
	watcher := s.Add("eve", clean(100*ms), &player.Join{Party: lobby.Party{Watch: true}})
	s.Run(2 * second)
	ada.Do(func(now time.Time) { ada.Player.Emote(now, 0, 3) })
	s.Run(second)
	require.Len(t, watcher.View().Match.Emotes, 1)
	assert.EqualValues(t, 3, watcher.View().Match.Emotes[0].Emote)
	watcher.Freeze(5 * second)
	s.Run(7 * second)
	assert.Less(t, s.stats().WorstPastDue, ms)
	s.inStep(watcher)
}

func TestAnOpenRoomRunsItself(t *testing.T) {
	first, next := lobby.DefaultSettings(game.Classic), lobby.DefaultSettings(game.Trails)
	first.Fill, next.Fill, first.Rules.Rounds, next.Map = 3, 3, 2, "pillars"
	s := newStory(t, host.Options{OpenRooms: []host.OpenRoom{{Name: "arena", Settings: first, Rotation: []lobby.Settings{next}}}})
	assert.True(t, s.Server.Host.Wake().IsZero(), "an empty server has nothing to wake for")

	ada := s.join("ada", LAN)
	s.until("it starts when someone comes", 3*second, func() bool { return steering(ada) })
	bob := s.join("bob", LAN)
	s.Run(500 * ms)
	assert.False(t, steering(bob), "someone who arrives in mid-round watches")
	s.until("bob plays the next round", 4*time.Minute, func() bool { return steering(bob) })
	assert.Len(t, room(bob).Occupants, 3, "a bot has made way")

	s.until("the next mode and map", 20*time.Minute, func() bool {
		state := s.state()
		return state != nil && state.Rules.Mode == game.Trails && state.Map.Name() == "pillars"
	})
	ada.Do(ada.Player.Quit)
	bob.Do(bob.Player.Quit)
	s.Run(second)
	assert.True(t, s.Server.Host.Wake().IsZero())
}

func TestAFullOpenRoomGetsACopy(t *testing.T) {
	s := newStory(t, arenaWith(endless()))
	lister := s.Add("lister", LAN, &player.List{Follow: true})
	for i := range 9 {
		s.Add(fmt.Sprint("p", i), LAN, &player.Join{})
		s.Run(100 * ms)
	}
	late := s.join("late", LAN)
	s.Run(second)
	assert.Equal(t, lobby.RoomFull, lastNotice(t, late).Code)
	rooms := lister.View().Rooms
	require.Len(t, rooms, 2)
	assert.Equal(t, []int{8, 1}, []int{rooms[0].People, rooms[1].People})

	for _, c := range s.Clients[8:10] {
		c.Do(c.Player.Quit)
	}
	s.Run(second)
	assert.Len(t, lister.View().Rooms, 1)
}

func TestAnIdlePlayerInAnOpenRoomIsMovedToWatching(t *testing.T) {
	s, ada := alone(t, LAN)
	s.until("watching", 40*second, func() bool { return len(room(ada).Seats) == 0 })
	assert.Contains(t, lastNotice(t, ada).Text, "watching")
	ada.Send(&player.Sit{})
	s.until("playing again", 4*second, func() bool { return steering(ada) })
}

func TestThirtyTwoPlayOnTheLargestMap(t *testing.T) {
	settings := lobby.DefaultSettings(game.Trails)
	settings.Seats, settings.Fill = game.MaxSeats, game.MaxSeats
	settings.Map = slices.MaxFunc(assets.Maps(), func(a, b *game.Map) int { return a.Width() - b.Width() }).Name()
	s := newStory(t, arenaWith(settings))
	ada := s.join("ada", Wifi)
	s.Run(8 * second)
	late := s.Add("late", Wifi, &player.Join{Party: lobby.Party{Watch: true}})
	s.Run(2 * second)
	assert.Len(t, late.View().Match.State.Snakes, game.MaxSeats)
	s.inStep(ada)
	s.inStep(late)
}

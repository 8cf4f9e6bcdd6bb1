package host

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func (r *fixture) cupPlayer(name string, token netproto.Token) *client {
	c := r.dial("192.0.2.1", name)
	c.send(&netproto.Hello{Version: netproto.Version, Name: name, Features: netproto.Redirecting | netproto.Cups, Purpose: netproto.Restart, Token: token})
	return c
}

func (c *client) lastRoom() *netproto.Room {
	rooms := received[*netproto.Room](c)
	return rooms[len(rooms)-1]
}

func (c *client) control(action netproto.Action) {
	require.Zero(c.fixture.t, c.send(&netproto.Control{Action: action}), c.refusal)
	c.fixture.run(100 * time.Millisecond)
}

// secondCupMatch returns a server on which ada, and bob on a released client, play a cup's second match.
func secondCupMatch(t *testing.T) (r *fixture, ada, bob *client) {
	r = newFixture(t, Options{Maps: assets.Maps()})
	ada, bob = r.cupPlayer("ada", netproto.Token{1}), r.redirectable("bob", netproto.Token{2})
	r.play("den", longRounds(game.Classic).WithCup(3), ada, bob)
	ada.send(&netproto.Window{Window: lobby.Window{Width: 39, Height: 21}})
	ada.control(netproto.EndMatch)
	den := r.directory.rooms["den"]
	r.runUntil("the second match", func() bool { return den.Match != nil && den.Match.Begun() })
	return r, ada, bob
}

func TestAReleasedClientPlaysInACupAndIsToldTheTable(t *testing.T) {
	_, ada, bob := secondCupMatch(t)
	assert.Equal(t, 1, ada.lastRoom().Cup.Played)
	assert.Empty(t, received[*netproto.Notice](ada))
	assert.Equal(t, []*netproto.Notice{{Text: "The cup after 1 of 3 matches: 1. ada 50, 1. bob 50"}}, received[*netproto.Notice](bob))
	want := ada.lastRoom().Settings
	want.Cup, want.FitMap = 0, false
	assert.Equal(t, game.Trails, want.Rules.Mode)
	assert.Equal(t, want, bob.lastRoom().Settings)
	assert.Zero(t, bob.lastRoom().Cup)

	ada.control(netproto.EndMatch)
	ada.send(&netproto.HandOn{Member: bob.lastRoom().You})
	require.Zero(t, bob.send(&netproto.Configure{Settings: want}))
	bob.fixture.run(time.Second)
	assert.Equal(t, 2, ada.lastRoom().Cup.Played, "such an owner's changes leave the cup alone")
}

func TestALatecomerToAFullMapIsToldOfTheNextMatch(t *testing.T) {
	r, ada, bob := secondCupMatch(t)
	require.Zero(t, bob.send(&netproto.Sit{Party: lobby.Party{Guests: []string{"b", "c", "d"}}}))
	require.Zero(t, ada.send(&netproto.Sit{Party: lobby.Party{Guests: []string{"e"}}}))
	late := r.player("late")
	require.Zero(t, late.send(&netproto.Join{Room: "den"}), late.refusal)
	assert.Equal(t, []*netproto.Notice{{Text: "This match's map is full. You have a seat in the next match."}}, received[*netproto.Notice](late))
	ada.control(netproto.EndMatch)
	assert.NotZero(t, late.lastRoom().Seats)
}

func TestACupSurvivesATransfer(t *testing.T) {
	r, ada, _ := secondCupMatch(t)
	data, _ := r.BeginTransfer(r.now, "den")
	sample, err := os.ReadFile("testdata/transfer-v1-cup.json")
	require.NoError(t, err)
	for _, data := range [][]byte{data, sample} {
		there := newFixture(t, Options{Maps: assets.Maps()})
		require.NoError(t, there.RestoreRoom(there.now, "here", data))
		den := there.directory.rooms["den"]
		saved := den.Lobby.Save(there.now)
		assert.Equal(t, ada.lastRoom().Cup, saved.Cup)
		assert.Equal(t, lobby.Window{Width: 39, Height: 21}, saved.Visitors[0].Window)

		back := there.cupPlayer("ada", den.sessions()[0].token)
		there.redirectable("bob", den.sessions()[1].token)
		there.run(time.Second)
		back.control(netproto.EndMatch)
		there.runUntil("the third match", func() bool { return back.lastRoom().Cup.Played == 2 && back.lastRoom().Phase == lobby.Playing })
		assert.Equal(t, game.Arena, den.Match.State.Rules.Mode)
	}
}

func TestAPauseStopsEveryonesFramesUntilItsCountdownEnds(t *testing.T) {
	r, ada, bob := secondCupMatch(t)
	ada.control(netproto.PauseAll)
	at := bob.tick
	r.run(time.Minute)
	ada.control(netproto.ResumeAll)
	r.run(2800 * time.Millisecond)
	assert.True(t, bob.lastRoom().Paused)
	assert.Positive(t, bob.lastRoom().StartsIn)
	assert.Equal(t, at, bob.tick)
	r.run(time.Second)
	assert.False(t, bob.lastRoom().Paused)
	assert.Greater(t, bob.tick, at)
}

func TestARestartIsANewMatchAndNoWayOutOfALoss(t *testing.T) {
	r, ada, _ := secondCupMatch(t)
	den := r.directory.rooms["den"]
	old := den.Match
	ada.control(netproto.RestartMatch)
	r.run(2 * time.Second)
	assert.NotSame(t, old, den.Match)
	assert.Equal(t, old.State.Rules, den.Match.State.Rules)
	assert.Equal(t, 1, ada.lastRoom().Cup.Played)
	entries := r.results[len(r.results)-1].Entries
	assert.Len(t, r.results, 2)
	assert.Greater(t, entries[0].Place, entries[1].Place)
}

func TestOneWhoJoinsTheWinnersInTheLastRoundIsNotOnTheLeaderboard(t *testing.T) {
	r, settings := newFixture(t, Options{History: true}), longRounds(game.Classic)
	settings.Rules.Teams, settings.Rules.Rounds = 2, 1
	ada, bob := r.player("ada"), r.player("bob")
	state := r.play("den", settings, ada, bob)
	late := r.player("late")
	late.send(&netproto.Join{Room: "den"})
	r.runUntil("the latecomer's seat", func() bool { return state.Snake(2) != nil })
	bob.send(&netproto.Leave{})
	records := r.records()
	require.True(t, state.Winners.Has(2))
	assert.EqualValues(t, 1, records["ada"].Wins)
	assert.NotContains(t, records, "late")
	assert.Len(t, late.lastRoom().Placings, 1)
	for _, p := range r.history[len(r.history)-1].Match.Players {
		assert.Equal(t, p.Name == "ada", p.Won, "%s in the history", p.Name)
	}
}

func TestACupsMatchEndsAfterFiveRoundsThoughAllAreDrawn(t *testing.T) {
	r, ada, _ := secondCupMatch(t)
	state := r.directory.rooms["den"].Match.State
	r.runUntil("the results", func() bool { return ada.lastRoom().Phase == lobby.Results })
	assert.EqualValues(t, 5, state.Round)
	assert.False(t, state.Over)
	assert.Equal(t, 2, ada.lastRoom().Cup.Played)
}

// move takes the room den to another server, where nobody has reconnected yet.
func (r *fixture) move() (there *fixture, den *hostedRoom) {
	data, _ := r.BeginTransfer(r.now, "den")
	there = newFixture(r.t, Options{Maps: assets.Maps()})
	require.NoError(r.t, there.RestoreRoom(there.now, "here", data))
	return there, there.directory.rooms["den"]
}

func TestALatecomersPlaceInTheQueueSurvivesATransfer(t *testing.T) {
	r, ada, bob := secondCupMatch(t)
	require.Zero(t, bob.send(&netproto.Sit{Party: lobby.Party{Guests: []string{"b", "c", "d"}}}))
	require.Zero(t, ada.send(&netproto.Sit{Party: lobby.Party{Guests: []string{"e"}}}))
	require.Zero(t, r.cupPlayer("late", netproto.Token{3}).send(&netproto.Join{Room: "den", Party: lobby.Party{Guests: []string{"later"}}}))
	there, den := r.move()
	ada = there.cupPlayer("ada", den.sessions()[0].token)
	there.redirectable("bob", den.sessions()[1].token)
	late := there.cupPlayer("late", den.sessions()[2].token)
	there.run(time.Second)
	assert.Zero(t, late.lastRoom().Seats)
	ada.control(netproto.EndMatch)
	assert.NotZero(t, late.lastRoom().Seats)
	assert.Equal(t, "later", late.lastRoom().Occupants[7].Name)
}

func TestARestartWorksWhileAMovedRoomWaitsForItsPlayers(t *testing.T) {
	r, _, _ := secondCupMatch(t)
	there, den := r.move()
	old := den.Match
	there.cupPlayer("ada", den.sessions()[0].token).control(netproto.RestartMatch)
	assert.NoError(t, newFixture(t, Options{}).Resume(there.now, there.SaveRooms(there.now)), "and the room can be written down meanwhile")
	there.run(2500 * time.Millisecond)
	there.redirectable("bob", den.sessions()[1].token)
	there.run(time.Second)
	require.NotNil(t, den.Match)
	assert.NotSame(t, old, den.Match)
}

func TestTheLeaderAfterFiveRoundsHasWonInTheHistoryAndOnTheLeaderboard(t *testing.T) {
	r := newFixture(t, Options{Maps: assets.Maps(), History: true})
	ada, bob := r.cupPlayer("ada", netproto.Token{1}), r.cupPlayer("bob", netproto.Token{2})
	state := r.play("den", longRounds(game.Trails).WithCup(3), ada, bob)
	r.runUntil("the last round's end", func() bool { return state.Round == 5 && state.RoundEnd != 0 })
	state.Snakes[1].Wins = 1
	r.runUntil("the results", func() bool { return ada.lastRoom().Phase == lobby.Results })
	require.True(t, ada.lastRoom().Placings[0].Won)
	m := r.history[len(r.history)-1].Match
	assert.True(t, m.Finished)
	assert.True(t, m.Players[0].Won)
	assert.EqualValues(t, 1, r.records()["bob"].Wins)
}

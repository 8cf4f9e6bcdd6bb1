package host

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// These tests are of what one member can repeat, or a crowd can fill.

func openRoomOf(t *testing.T, mode game.Mode, seats, fill int) *fixture {
	settings := longRounds(mode)
	settings.Seats, settings.Fill = seats, fill
	return newFixture(t, Options{OpenRooms: []OpenRoom{{Name: "open", Settings: settings}}})
}

func (r *fixture) enter(name string, party lobby.Party) *client {
	c := r.player(name)
	require.Zero(r.t, c.send(&netproto.Join{Room: "open", Party: party}), c.refusal)
	return c
}

// bytesDuring returns how much a client is sent on its connection while something happens.
func (c *client) bytesDuring(happen func()) (n int) {
	c.got = nil
	happen()
	for _, m := range c.got {
		n += len(netproto.Append(nil, m))
	}
	return n
}

func TestASilentClientWhoKeepsRejoiningDoesNotDelayTheFirstRound(t *testing.T) {
	startsAfter := func(fill int, pest bool) time.Duration {
		r := openRoomOf(t, game.Classic, 8, fill)
		began, room := r.now, r.directory.find("open")
		r.enter("ada", lobby.Party{})
		mallory := r.player("mallory")
		mallory.silent = true
		for i := 0; !room.Match.Begun(); i++ {
			if pest && i%60 == 0 {
				mallory.send(&netproto.Leave{})
				require.Zero(t, mallory.send(&netproto.Join{Room: "open"}))
			}
			r.run(50 * time.Millisecond)
			require.Less(t, r.now.Sub(began), time.Minute)
			require.NotNil(t, room.Match)
		}
		return r.now.Sub(began)
	}
	for _, fill := range []int{2, 4} {
		assert.Equal(t, startsAfter(fill, false), startsAfter(fill, true), "with bots that fill to %d", fill)
	}
}

func TestOneMembersCommandsCostTheOthersLittle(t *testing.T) {
	join := &netproto.Join{Room: "open"}
	for name, repeat := range map[string]func(r *fixture, mallory *client){
		"rejoining": func(_ *fixture, mallory *client) {
			mallory.send(&netproto.Leave{})
			mallory.send(join)
		},
		"standing up and sitting down": func(_ *fixture, mallory *client) {
			mallory.send(&netproto.Sit{Party: lobby.Party{Watch: true}})
			mallory.send(&netproto.Sit{})
		},
		"coming back as a new session": func(r *fixture, _ *client) {
			r.enter("trudy", lobby.Party{Watch: true}).send(&netproto.Goodbye{})
			r.clients = r.clients[:len(r.clients)-1]
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := openRoomOf(t, game.Arena, 16, 0)
			for i := range 15 {
				r.enter(fmt.Sprint("player ", i), lobby.Party{})
			}
			ada, mallory := r.clients[0], r.enter("mallory", lobby.Party{})
			r.run(5 * time.Second)
			quiet := ada.bytesDuring(func() { r.run(10 * time.Second) })
			pestered := ada.bytesDuring(func() {
				for range 200 {
					repeat(r, mallory)
					r.run(50 * time.Millisecond)
				}
			})
			assert.Less(t, pestered, 3*quiet)

			r.run(6 * time.Second)
			rooms := received[*netproto.Room](ada)
			assert.Equal(t, r.directory.find("open").Lobby.Info(r.now).Members, rooms[len(rooms)-1].Members, "the news comes in the end")
		})
	}
}

func TestWhatAMemberRepeatsBetweenMatchesCostsTheOthersLittle(t *testing.T) {
	const seconds = 2
	settings := longRounds(game.Classic).WithCup(5)
	settings.Seats, settings.Rules.Teams = 16, 2
	for name, c := range map[string]struct {
		byOwner bool
		command func(i int) netproto.Message
	}{
		"ready": {false, func(i int) netproto.Message { return &netproto.Ready{Ready: i%2 == 0} }},
		"team":  {false, func(i int) netproto.Message { return &netproto.SetTeam{Seat: 1, Team: uint8(i % 2)} }},
		"sit":   {false, func(i int) netproto.Message { return &netproto.Sit{Party: lobby.Party{Watch: i%2 == 0}} }},
		"window": {false, func(i int) netproto.Message {
			return &netproto.Window{Window: lobby.Window{Width: 39 + i%2*39, Height: 42}}
		}},
		"shuffle": {true, func(int) netproto.Message { return &netproto.Control{Action: netproto.ShuffleTeams} }},
		"configure": {true, func(i int) netproto.Message {
			return &netproto.Configure{Settings: settings.WithMode(game.Mode(i % 4))}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t, Options{Maps: assets.Maps()})
			for i := range 16 {
				player := r.cupPlayer(fmt.Sprint("player ", i), netproto.Token{byte(i + 1)})
				require.Zero(t, player.send(&netproto.Create{Room: "den", OrJoin: true, Settings: settings}), player.refusal)
			}
			r.run(time.Second)
			mallory, most := r.clients[1], 6_000
			if c.byOwner {
				mallory, most = r.clients[0], 20_000 // the owner's changes go to all at once
			}
			cost := r.clients[2].bytesDuring(func() {
				for i := range 30 * seconds {
					require.Zero(t, mallory.send(c.command(i)), mallory.refusal)
					r.run(time.Second / 30)
				}
			})
			t.Log(cost/seconds, "bytes a second")
			assert.Less(t, cost/seconds, most)
		})
	}
}

func TestAMemberHearsAtOnceOfItsOwnSeat(t *testing.T) {
	r := openRoomOf(t, game.Arena, 8, 8)
	ada := r.enter("ada", lobby.Party{})
	r.run(5 * time.Second)
	r.enter("bob", lobby.Party{})
	r.run(100 * time.Millisecond)
	ada.send(&netproto.Sit{Party: lobby.Party{Watch: true}})
	r.run(50 * time.Millisecond)
	rooms := received[*netproto.Room](ada)
	assert.Zero(t, rooms[len(rooms)-1].Seats)
}

func TestComingAndGoingHasALimit(t *testing.T) {
	r := openRoomOf(t, game.Arena, 8, 0)
	ada := r.player("ada")
	for range 10 {
		require.Equal(t, lobby.NoSuchRoom, ada.send(&netproto.Join{Room: "typo"}), "which is not counted")
		require.Zero(t, ada.send(&netproto.Join{Room: "open"}))
		ada.send(&netproto.Leave{})
	}
	assert.Equal(t, lobby.TooFast, ada.send(&netproto.Join{Room: "open"}))
	r.run(2 * time.Second)
	assert.Zero(t, ada.send(&netproto.Join{Room: "open"}))
}

func TestACrowdOfSpectatorsDoesNotEndQuickPlay(t *testing.T) {
	r := openRoomOf(t, game.Arena, 8, 0)
	for range lobby.MaxMembers {
		r.enter("mallory", lobby.Party{}).send(&netproto.Sit{Party: lobby.Party{Watch: true}})
	}
	r.run(100 * time.Millisecond)
	assert.Zero(t, r.player("ada").send(&netproto.Join{}))
}

package host

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

func TestABanFollowsAKeyOrARangeUntilItEnds(t *testing.T) {
	r := newFixture(t, Options{})
	ada, bob := r.player("ada"), r.player("bob")
	ban := ledger.Ban{Player: ledger.IDOf("ada"), At: r.now, Until: r.now.Add(time.Minute), Reason: "spam"}
	r.SetBan(r.now, ban)
	r.SetBan(r.now, ledger.Ban{Addresses: netip.MustParsePrefix("2001:db8::/48"), At: r.now})
	r.SetBan(r.now, ledger.Ban{Player: ban.Player, At: r.now.Add(-time.Second), Lifted: true})
	r.deliver()
	assert.Equal(t, "you are banned from this server for another 1 minute: spam", ada.refusal.Text)
	assert.False(t, bob.closed)
	assert.Equal(t, lobby.Banned, r.hello("10.0.0.1", "ada", "someone else", "").refusal.Code)
	assert.Equal(t, lobby.Banned, r.hello("2001:db8:0:9::1", "", "p", "").refusal.Code)
	assert.False(t, r.hello("10.0.0.1", "eve", "ada", "").closed, "a name is not what is banned")
	r.run(time.Minute)
	assert.False(t, r.player("ada").closed)
}

func TestAMutedPlayerPlaysButIsNotHeard(t *testing.T) {
	r := newFixture(t, Options{})
	ada, bob := r.player("ada"), r.player("bob")
	mute := r.StampBan(r.now, ledger.Ban{Player: ledger.IDOf("ada"), Mute: true})
	r.SetBan(r.now, mute)
	r.play("den", longRounds(game.Classic), ada, bob)
	assert.Equal(t, lobby.Muted, ada.send(&netproto.Say{Text: "one"}))
	mute.Lifted = true
	r.SetBan(r.now, r.StampBan(mute.At.Add(-time.Hour), mute))
	ada.send(&netproto.Say{Text: "two"})
	require.Len(t, received[*netproto.Chat](bob), 1)
	assert.Equal(t, "two", received[*netproto.Chat](bob)[0].Text)
}

func TestDrainingWaitsOnlyForRounds(t *testing.T) {
	r := newFixture(t, Options{})
	idle, endless, ada, bob := r.player("idle"), r.player("endless"), r.player("ada"), r.player("bob")
	r.play("arena", longRounds(game.Arena), endless, r.player("other"))
	state := r.play("den", lobby.DefaultSettings(game.Classic), ada, bob)
	r.Drain(r.now, r.now.Add(time.Minute), "the server is shutting down")
	r.deliver()
	for _, c := range []*client{idle, endless, r.player("late")} {
		assert.True(t, c.closed)
		assert.Equal(t, lobby.ShuttingDown, c.refusal.Code)
	}
	assert.Contains(t, received[*netproto.Notice](ada)[0].Text, "last round")
	r.runUntil("the last player leave", func() bool { return r.Census().Sessions == 0 })
	assert.EqualValues(t, 1, state.Round)
	assert.NotZero(t, state.RoundEnd)
	assert.Equal(t, lobby.ShuttingDown, bob.refusal.Code)
}

func TestAReloadChangesOpenRoomsAsTheyEmpty(t *testing.T) {
	open := func(name string, seats int) OpenRoom {
		s := longRounds(game.Arena)
		s.Seats = seats
		return OpenRoom{Name: name, Settings: s}
	}
	r := newFixture(t, Options{OpenRooms: []OpenRoom{open("busy", 8), open("empty", 8), open("gone", 8)}})
	seats := func() map[string]int {
		all := map[string]int{}
		for _, room := range r.Rooms() {
			all[room.Name] = room.Seats
		}
		return all
	}
	ada := r.player("ada")
	ada.send(&netproto.Join{Room: "busy"})
	require.Error(t, r.Reconfigure(r.now, Options{OpenRooms: []OpenRoom{open("busy", 99)}}))
	require.NoError(t, r.Reconfigure(r.now, Options{OpenRooms: []OpenRoom{open("busy", 4), open("empty", 5), open("new", 6)}}))
	assert.Equal(t, map[string]int{"busy": 8, "empty": 5, "new": 6}, seats())
	require.True(t, r.CloseRoom(r.now, "BUSY", ""))
	assert.Equal(t, map[string]int{"busy": 4, "empty": 5, "new": 6}, seats())
	r.deliver()
	assert.Equal(t, lobby.Kicked, ada.refusal.Code)
	assert.Zero(t, ada.send(&netproto.Join{Room: "busy"}))
}

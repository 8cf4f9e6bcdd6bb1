package host

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

var elsewhere = netproto.Server{Address: "elsewhere.example:7777"}

func fleetFixture(t *testing.T) *fixture {
	r := newFixture(t, Options{})
	r.JoinFleet(r.now, netproto.Server{Address: "here.example:7777"}, "tag")
	r.SetFleetView(r.now, fleetview.View{Peers: []fleetview.Peer{{Server: elsewhere}}})
	return r
}

func (r *fixture) redirectable(name string, token netproto.Token) *client {
	c := r.dial("192.0.2.1", name)
	c.send(&netproto.Hello{Version: netproto.Version, Name: name, Features: netproto.Redirecting, Purpose: netproto.Restart, Token: token})
	return c
}

func (c *client) token() netproto.Token { return received[*netproto.Welcome](c)[0].Token }

// departing returns a server whose room, with ada and bob in play, has just been frozen for a transfer.
func departing(t *testing.T) (r *fixture, ada, bob *client, data []byte) {
	r, settings := fleetFixture(t), longRounds(game.Classic)
	settings.Fill = 3
	ada, bob = r.redirectable("ada", netproto.Token{1}), r.redirectable("bob", netproto.Token{2})
	ada.send(&netproto.Create{Room: "den", Settings: settings})
	ada.send(&netproto.Say{Text: "held until the name is granted"})
	r.FinishLookup(r.now, r.Lookups()[0], LookupResult{Free: true})
	bob.send(&netproto.Join{Room: "den"})
	ada.send(&netproto.Ready{Ready: true})
	bob.send(&netproto.Ready{Ready: true})
	den := r.directory.rooms["den"]
	r.runUntil("the first move", func() bool { return den.Match != nil && den.Match.Begun() })
	require.Equal(t, []string{"den"}, r.Evacuate(r.now))
	data, _ = r.BeginTransfer(r.now, "den")
	return r, ada, bob, data
}

func TestACommandDuringATransferIsCarriedOutOnce(t *testing.T) {
	for _, to := range []*netproto.Server{nil, &elsewhere} {
		r, ada, bob, _ := departing(t)
		frames := len(received[*netproto.Frame](bob))
		ada.send(&netproto.Say{Text: "in between"})
		r.run(time.Second)
		require.Len(t, received[*netproto.Frame](bob), frames, "the room stands still")
		require.Len(t, received[*netproto.Chat](bob), 1)
		r.FinishTransfer(r.now, "den", to)
		r.run(time.Second)
		if to == nil {
			assert.Len(t, received[*netproto.Chat](bob), 2)
			assert.Greater(t, len(received[*netproto.Frame](bob)), frames)
			continue
		}
		assert.Equal(t, []*netproto.Redirect{{Servers: []netproto.Server{elsewhere}, Moved: true, Handled: 3}}, received[*netproto.Redirect](ada))
		assert.Len(t, received[*netproto.Chat](bob), 1)
		assert.Empty(t, r.results, "nobody has won or left")
		assert.Zero(t, r.Census())
	}
}

func TestARestoredRoomWaitsForItsSlowestPlayerButNotForEver(t *testing.T) {
	for _, bobComes := range []bool{true, false} {
		_, oldAda, oldBob, data := departing(t)
		r := fleetFixture(t)
		require.NoError(t, r.RestoreRoom(r.now, "old", data))
		ada := r.redirectable("ada", oldAda.token())
		r.run(transfer.ReconnectWithin - time.Second)
		require.Empty(t, received[*netproto.Frame](ada))
		if bobComes {
			assert.True(t, received[*netproto.Welcome](r.redirectable("bob", oldBob.token()))[0].InRoom)
		}
		r.run(1500 * time.Millisecond)
		assert.Equal(t, oldAda.tick+1, received[*netproto.Frame](ada)[0].Tick)
		rooms := received[*netproto.Room](ada)
		assert.Equal(t, !bobComes, rooms[len(rooms)-1].Members[1].Away)
	}
}

func TestACopyThatNobodyFollowsEndsWithNoResult(t *testing.T) {
	_, _, _, data := departing(t)
	r := fleetFixture(t)
	require.NoError(t, r.RestoreRoom(r.now, "old", data))
	require.NoError(t, r.RestoreRoom(r.now, "old", data), "a second offer replaces the first")
	assert.True(t, r.Listings()[0].Unconfirmed)
	r.run(seatHeld + time.Second)
	assert.Zero(t, r.Census())
	assert.Zero(t, r.Stats().Seals)
	assert.Empty(t, r.results)
}

func transferV1(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/transfer-v1.json")
	require.NoError(t, err)
	return data
}

func TestAVersion1TransferIsPlayedOn(t *testing.T) {
	r := fleetFixture(t)
	require.NoError(t, r.RestoreRoom(r.now, "old", transferV1(t)))
	den := r.directory.rooms["den"]
	ada, bob := r.redirectable("ada", den.sessions()[0].token), r.redirectable("bob", den.sessions()[1].token)
	r.run(time.Second)
	assert.NotEmpty(t, received[*netproto.Frame](bob))
	assert.Equal(t, "held until the name is granted", received[*netproto.Chat](ada)[0].Text)
	room := received[*netproto.Room](ada)[0]
	assert.Equal(t, lobby.Playing, room.Phase)
	assert.Equal(t, room.You, room.Owner)
	assert.Len(t, room.Occupants, 3)
	require.Len(t, den.scorer.Participants, 2)
	assert.True(t, den.scorer.Participants[0].Starter)

	later := bytes.Replace(transferV1(t), []byte(`"version":1`), []byte(`"version":3`), 1)
	assert.ErrorContains(t, fleetFixture(t).RestoreRoom(r.now, "new", later), "packed in version 3")
}

func FuzzRestoreRoom(f *testing.F) {
	f.Add(transferV1(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := fleetFixture(t)
		if r.RestoreRoom(r.now, "old", data) != nil {
			assert.Zero(t, r.Census())
			return
		}
		for _, s := range r.sessionsByAge() {
			r.redirectable(s.name, s.token)
		}
		r.run(time.Second)
		assert.Zero(t, r.Stats().RoomFailures)
	})
}

func TestARoomMovesBetweenServersThatAreInNoFleet(t *testing.T) {
	old := newFixture(t, Options{})
	ada, bob := old.redirectable("ada", netproto.Token{1}), old.redirectable("bob", netproto.Token{2})
	old.play("den", longRounds(game.Classic), ada, bob)
	data, players := old.BeginTransfer(old.now, "den")
	require.Equal(t, 2, players)
	r := newFixture(t, Options{})
	require.NoError(t, r.RestoreRoom(r.now, "", data))
	old.FinishTransfer(old.now, "den", &elsewhere)
	old.deliver()
	assert.True(t, received[*netproto.Redirect](ada)[0].Moved)

	r.redirectable("bob", bob.token())
	again := r.redirectable("ada", ada.token())
	r.run(time.Second)
	assert.Equal(t, ada.tick+1, received[*netproto.Frame](again)[0].Tick)
}

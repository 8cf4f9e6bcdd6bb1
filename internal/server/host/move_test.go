package host

import (
	"bytes"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

var elsewhere = netproto.Server{Address: "elsewhere.example:7777"}

func fleetRig(t *testing.T) *rig {
	r := newRig(t, Options{})
	r.JoinFleet(r.now, netproto.Server{Address: "here.example:7777"}, "tag")
	r.SeeFleet(r.now, FleetView{Peers: []Peer{{Server: elsewhere}}})
	return r
}

func (r *rig) roamer(name string, token netproto.Token) *caller {
	c := r.dial("192.0.2.1", name)
	c.send(&netproto.Hello{Version: netproto.Version, Name: name, Features: netproto.Redirecting, Purpose: netproto.Restart, Token: token})
	return c
}

func (c *caller) token() netproto.Token { return received[*netproto.Welcome](c)[0].Token }

// departing returns a server whose room, with ada and bob in play, has just been packed.
func departing(t *testing.T) (r *rig, ada, bob *caller, parcel []byte) {
	r, settings := fleetRig(t), longRounds(game.Classic)
	settings.Fill = 3
	ada, bob = r.roamer("ada", netproto.Token{1}), r.roamer("bob", netproto.Token{2})
	ada.send(&netproto.Create{Room: "den", Settings: settings})
	ada.send(&netproto.Say{Text: "held until the name is granted"})
	r.Found(r.now, r.Lookups()[0], Finding{Free: true})
	bob.send(&netproto.Join{Room: "den"})
	ada.send(&netproto.Ready{Ready: true})
	bob.send(&netproto.Ready{Ready: true})
	den := r.directory.rooms["den"]
	r.runUntil("the first move", func() bool { return den.match != nil && begun(den.match.state) })
	require.Equal(t, []string{"den"}, r.Evacuate(r.now))
	parcel, _ = r.Depart(r.now, "den")
	return r, ada, bob, parcel
}

func TestACommandDuringAMoveIsCarriedOutOnce(t *testing.T) {
	for _, to := range []*netproto.Server{nil, &elsewhere} {
		r, ada, bob, _ := departing(t)
		frames := len(received[*netproto.Frame](bob))
		ada.send(&netproto.Say{Text: "in between"})
		r.run(time.Second)
		require.Len(t, received[*netproto.Frame](bob), frames, "the room stands still")
		require.Len(t, received[*netproto.Chat](bob), 1)
		r.Departed(r.now, "den", to)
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

func TestAMovedRoomWaitsForItsSlowestPlayerButNotForEver(t *testing.T) {
	for _, bobComes := range []bool{true, false} {
		_, oldAda, oldBob, parcel := departing(t)
		r := fleetRig(t)
		require.NoError(t, r.Arrive(r.now, "old", parcel))
		ada := r.roamer("ada", oldAda.token())
		r.run(followWithin - time.Second)
		require.Empty(t, received[*netproto.Frame](ada))
		if bobComes {
			assert.True(t, received[*netproto.Welcome](r.roamer("bob", oldBob.token()))[0].InRoom)
		}
		r.run(1500 * time.Millisecond)
		assert.Equal(t, oldAda.tick+1, received[*netproto.Frame](ada)[0].Tick)
		rooms := received[*netproto.Room](ada)
		assert.Equal(t, !bobComes, rooms[len(rooms)-1].Members[1].Away)
	}
}

func TestACopyThatNobodyFollowsLapsesWithNoResult(t *testing.T) {
	_, _, _, parcel := departing(t)
	r := fleetRig(t)
	require.NoError(t, r.Arrive(r.now, "old", parcel))
	require.NoError(t, r.Arrive(r.now, "old", parcel), "a second offer replaces the first")
	assert.True(t, r.Listings()[0].Awaited)
	r.run(seatHeld + time.Second)
	assert.Zero(t, r.Census())
	assert.Zero(t, r.Stats().Seals)
	assert.Empty(t, r.results)
}

func parcelV1(t testing.TB) []byte {
	parcel, err := os.ReadFile("testdata/parcel-v1.json")
	require.NoError(t, err)
	return parcel
}

func TestAVersion1ParcelIsPlayedOn(t *testing.T) {
	r := fleetRig(t)
	require.NoError(t, r.Arrive(r.now, "old", parcelV1(t)))
	den := r.directory.rooms["den"]
	ada, bob := r.roamer("ada", den.members[0].token), r.roamer("bob", den.members[1].token)
	r.run(time.Second)
	assert.NotEmpty(t, received[*netproto.Frame](bob))
	assert.Equal(t, "held until the name is granted", received[*netproto.Chat](ada)[0].Text)
	room := received[*netproto.Room](ada)[0]
	assert.Equal(t, lobby.Playing, room.Phase)
	assert.Equal(t, room.You, room.Owner)
	assert.Len(t, room.Occupants, 3)
	require.Len(t, den.tally.Stints, 2)
	assert.True(t, den.tally.Stints[0].Starter)

	later := bytes.Replace(parcelV1(t), []byte(`"version":1`), []byte(`"version":2`), 1)
	assert.ErrorContains(t, fleetRig(t).Arrive(r.now, "new", later), "packed in version 2")
}

func FuzzArrive(f *testing.F) {
	f.Add(parcelV1(f))
	f.Fuzz(func(t *testing.T, parcel []byte) {
		r := fleetRig(t)
		if r.Arrive(r.now, "old", parcel) != nil {
			assert.Zero(t, r.Census())
			return
		}
		for _, s := range r.everyone() {
			r.roamer(s.name, s.token)
		}
		r.run(time.Second)
		assert.Zero(t, r.Stats().RoomFailures)
	})
}

package fleet

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/fleetview"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// WithShortTTL makes a dead server expire sooner, for tests that wait for that.
func WithShortTTL(o Options) Options {
	o.ttl = 2 * time.Second
	return o
}

// What version 1 writes. Every later release must read it.
const (
	cardV1  = `{"version":1,"protocol":1,"address":"eu.example:7777","fingerprint":"AQAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=","players":25,"limit":100}`
	claimV1 = `{"version":1,"owner":"eu","row":"QwABA2RlbgNib3gAAQAACA==","seats":"BwAAAAAAAAA="}`
)

var den = lobby.Summary{Name: "den", Map: "box", People: 1, Seats: 8}

func registryWithDen(now time.Time) *registry {
	r := newRegistry("me", defaultTTL)
	r.setHeartbeat(now, "eu", []byte(cardV1))
	r.setRoom(roomKey("den"), newRoomEntry(now, 1, []byte(claimV1)))
	return r
}

func TestVersion1IsRead(t *testing.T) {
	eu := netproto.Server{Address: "eu.example:7777", Fingerprint: [32]byte{1}}
	assert.Equal(t, fleetview.View{
		Peers: []fleetview.Peer{{Server: eu, Load: 0.25}}, Rooms: []lobby.Summary{den}, Seats: map[fleetview.TokenDigest]*netproto.Server{{7}: &eu},
	}, registryWithDen(time.Time{}).view("here:7777"))
}

func TestALaterReleaseKeepsItsNames(t *testing.T) {
	r := registryWithDen(time.Time{})
	r.setHeartbeat(time.Time{}, "eu", []byte(`{"version":2,"address":{"new":"shape"}}`))
	r.setRoom("key", newRoomEntry(time.Time{}, 1, []byte(`{"version":2,"row":5,"owner":"eu"}`)))
	_, alive := r.peer(r.room("key").owner)
	assert.True(t, alive)
	assert.Empty(t, r.view("here:7777").Peers)
}

func TestPeersExpireOnlyWhenOwnHeartbeatComesBack(t *testing.T) {
	now := time.Now()
	r := registryWithDen(now)
	now = now.Add(time.Minute) // of NATS being away
	r.reload(now, r.rooms)
	r.setHeartbeat(now.Add(time.Second), "me", nil)
	require.Len(t, r.view("").Rooms, 1)
	r.setHeartbeat(now.Add(defaultTTL+time.Second), "me", nil)
	assert.Empty(t, r.view("").Rooms)
}

func FuzzEntries(f *testing.F) {
	f.Add([]byte(cardV1), []byte(claimV1))
	f.Fuzz(func(t *testing.T, heartbeat, claim []byte) {
		r := newRegistry("me", defaultTTL)
		r.setHeartbeat(time.Time{}, "eu", heartbeat)
		r.setRoom("key", newRoomEntry(time.Time{}, 1, claim))
		for _, p := range r.view("").Peers {
			assert.NotEmpty(t, p.Address)
			assert.GreaterOrEqual(t, p.Load, 0.0)
		}
	})
}

// BenchmarkView is the work of each server in a fleet of 100,000 players.
func BenchmarkView(b *testing.B) {
	r := newRegistry("me", defaultTTL)
	for i := range 12_500 {
		id, l := serverID(fmt.Sprint(i%50)), host.Listing{Summary: den}
		l.Name = fmt.Sprint("room", i)
		for seat := range 8 {
			l.Seated = append(l.Seated, fleetview.TokenDigest{byte(seat), byte(i), byte(i >> 8)})
		}
		r.setHeartbeat(time.Time{}, id, []byte(cardV1))
		r.setRoom(roomKey(l.Name), newRoomEntry(time.Time{}, 1, encodeClaim(id, &l)))
	}
	for b.Loop() {
		require.Len(b, r.view("").Seats, 100_000)
	}
}

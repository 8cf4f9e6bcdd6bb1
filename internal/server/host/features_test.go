package host

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// These tests pretend that the mode trails came after version 1.
const trailsBit netproto.Features = 1 << 31

var (
	laterRules      = feature.Table{{Name: "trails", Bit: trailsBit, UsedBy: func(r game.Rules) bool { return r.Mode == game.Trails }}}
	classic, trails = lobby.DefaultSettings(game.Classic), lobby.DefaultSettings(game.Trails)
)

// updated is a player whose client has the later rule.
func (r *fixture) updated(name string) *client {
	c := r.dial("192.0.2.1", name)
	c.send(&netproto.Hello{Version: netproto.Version, Name: name, Features: trailsBit | netproto.Redirecting})
	return c
}

func TestAnOlderClientSeesARoomWithALaterRuleAndIsToldToUpdate(t *testing.T) {
	r := newFixture(t, Options{Rules: laterRules, Defaults: trails})
	ada, old := r.updated("ada"), r.player("old")
	assert.Equal(t, trails, received[*netproto.Welcome](ada)[0].Defaults)
	assert.Equal(t, classic, received[*netproto.Welcome](old)[0].Defaults)
	require.Zero(t, ada.send(&netproto.Create{Room: "den", Settings: trails}))

	old.send(&netproto.List{Follow: true})
	assert.Equal(t, "den", received[*netproto.Rooms](old)[0].Rooms[0].Name)
	for _, command := range []netproto.Message{
		&netproto.Join{Room: "den"},
		&netproto.Join{Room: "den", Party: lobby.Party{Watch: true}},
		&netproto.Create{Room: "den", OrJoin: true, Settings: classic},
		&netproto.Create{Room: "other", Settings: trails},
	} {
		assert.Equal(t, lobby.NeedsUpdate, old.send(command))
		assert.Equal(t, "This room uses trails. Update Snakewire to play it.", old.refusal.Text)
	}
	assert.Len(t, r.Rooms(), 1)
	assert.Empty(t, received[*netproto.Room](old))
}

func TestQuickPlayPassesOverARotationWithALaterRule(t *testing.T) {
	r := newFixture(t, Options{Rules: laterRules, OpenRooms: []OpenRoom{
		{Name: "mixed", Settings: classic, Rotation: []lobby.Settings{trails}}, {Name: "plain", Settings: classic},
	}})
	require.Zero(t, r.updated("ada").send(&netproto.Join{Room: "mixed"}))
	for want, c := range map[string]*client{"plain": r.player("old"), "mixed": r.updated("bob")} {
		require.Zero(t, c.send(&netproto.Join{}))
		assert.Equal(t, want, received[*netproto.Room](c)[0].Name)
	}
}

func TestAnOwnerIsToldWhoLacksARule(t *testing.T) {
	r := newFixture(t, Options{Rules: laterRules})
	ada, old, older := r.updated("ada"), r.player("old"), r.player("older")
	for _, c := range []*client{ada, old, r.updated("bob"), older} {
		require.Zero(t, c.send(&netproto.Create{Room: "den", OrJoin: true, Settings: classic}))
	}
	assert.Equal(t, lobby.NeedsUpdate, ada.send(&netproto.Configure{Settings: trails}))
	assert.Equal(t, "Nothing was changed: to play trails, old, older must update Snakewire.", ada.refusal.Text)
	r.run(time.Second)
	assert.Equal(t, game.Classic, r.Rooms()[0].Mode)

	old.send(&netproto.Leave{})
	older.send(&netproto.Leave{})
	assert.Zero(t, ada.send(&netproto.Configure{Settings: trails}))
	r.run(time.Second)
	assert.Equal(t, game.Trails, r.Rooms()[0].Mode)
}

func TestAnOlderClientCannotTakeOverASeatInAMatchWithALaterRule(t *testing.T) {
	r := newFixture(t, Options{Rules: laterRules})
	ada := r.updated("ada")
	r.play("den", longRounds(game.Trails), ada, r.updated("bob"))
	old := r.dial("192.0.2.1", "ada")
	hello := &netproto.Hello{Version: netproto.Version, Purpose: netproto.Restart, Token: received[*netproto.Welcome](ada)[0].Token}
	assert.Equal(t, lobby.NeedsUpdate, old.send(hello))
	r.run(time.Second)
	assert.Empty(t, received[*netproto.Snapshot](old))
	assert.Empty(t, received[*netproto.Frame](old))
	assert.False(t, old.closed)
}

func TestATransferNamesTheLaterRulesThatItNeeds(t *testing.T) {
	from := newFixture(t, Options{Rules: laterRules})
	require.Zero(t, from.updated("ada").send(&netproto.Create{Room: "plain", Settings: classic}))
	require.Zero(t, from.updated("bob").send(&netproto.Create{Room: "later", Settings: trails}))
	plain, _ := from.BeginTransfer(from.now, "plain")
	later, _ := from.BeginTransfer(from.now, "later")
	assert.Contains(t, string(plain), `{"version":1,"room":`)
	assert.Contains(t, string(later), `{"version":2,"needs":["trails"],`)

	older, newer := newFixture(t, Options{}), newFixture(t, Options{Rules: laterRules})
	assert.NoError(t, older.RestoreRoom(older.now, "a", plain))
	assert.EqualError(t, older.RestoreRoom(older.now, "a", later), `it cannot run the room: it uses the rule "trails"; update Snakewire`)
	assert.NoError(t, newer.RestoreRoom(newer.now, "a", later))
}

func TestAnOlderOwnerLeavesTheLagSettingsAsTheyAre(t *testing.T) {
	r := newFixture(t, Options{})
	ada, old := r.dial("192.0.2.1", "ada"), r.player("old")
	ada.send(&netproto.Hello{Version: netproto.Version, Name: "ada", Features: netproto.FairLag | netproto.WaitingFor})
	serious := classic
	serious.NoMercy, serious.Level, serious.WaitFor = true, true, 3
	require.Zero(t, ada.send(&netproto.Create{Room: "den", Settings: classic}))
	require.Zero(t, ada.send(&netproto.Configure{Settings: serious}))
	require.Zero(t, old.send(&netproto.Join{Room: "den"}))
	ada.send(&netproto.Leave{})
	require.Zero(t, old.send(&netproto.Configure{Settings: trails}))
	got := r.directory.find("den").Lobby.Settings()
	assert.True(t, got.NoMercy && got.Level)
	assert.Equal(t, 3, got.WaitFor)
	assert.Equal(t, game.Trails, got.Rules.Mode)
}

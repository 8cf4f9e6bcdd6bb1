package fleet_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

// A frameLog notes what a replay would hold, and the longest time between two frames.
type frameLog struct {
	mu      sync.Mutex
	tick    game.Tick
	hash    game.Hash
	breaks  int // snapshots that did not go on from the last frame
	ends    int
	at      time.Time
	longest time.Duration
}

func (r *frameLog) Begin(state *game.State, _ string, _ []game.Seat, _ time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tick != 0 && (state.Tick != r.tick || state.Hash() != r.hash) {
		r.breaks++
	}
}

func (r *frameLog) Frame(_ *game.Frame, after *game.State, _ time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tick != 0 {
		r.longest = max(r.longest, time.Since(r.at))
	}
	r.tick, r.hash, r.at = after.Tick, after.Hash(), time.Now()
}

func (r *frameLog) End() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ends++
}

func (r *frameLog) read() (breaks, ends int, longest time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.breaks, r.ends, r.longest
}

// playOn waits for more ticks on a server.
func playOn(t testing.TB, c *client.Client, server string, ticks int) player.View {
	t.Helper()
	from := await(t, c, "the server "+server, func(v player.View) bool { return v.Server.Name == server }).Link.Ticks
	return await(t, c, "more ticks", func(v player.View) bool { return v.Link.Ticks >= from+ticks })
}

func TestAMatchOutlivesTwoServers(t *testing.T) {
	t.Parallel()
	h, o := newNATSServer(t), nodeOptions{host: host.Options{Password: "sesame"}}
	first, second := newNode(t, "first", h.address(), o), newNode(t, "second", h.address(), o)
	awaitPeers(t, "sesame", first, second)
	den := create("den", game.Arena)
	den.Password, den.Settings.Fill, den.Settings.Map, den.Settings.Period = "mellon", 4, "portals", 40*time.Millisecond
	var players []*client.Client
	var tapes [2]frameLog
	for i, name := range []string{"ada", "bob"} {
		c := first.connect(t, client.Options{Name: name, Password: "sesame", Recorder: &tapes[i], Bot: bots.New(bots.Normal, bots.Options{})})
		c.Send(den)
		c.Send(&player.Say{Text: "I am " + name})
		await(t, c, "the room", inRoom)
		players = append(players, c)
		if i == 0 {
			c.Send(&player.Ready{Ready: true})
			playOn(t, c, "first", 1)
		}
	}
	browser := first.connect(t, client.Options{Password: "sesame"})
	browser.Send(&player.List{Follow: true})
	before := playOn(t, players[1], "first", 60)

	first.drain(t)
	playOn(t, players[0], "second", 3)
	third := newNode(t, "third", h.address(), o)
	awaitPeers(t, "sesame", second, third)
	second.drain(t)

	for i, c := range players {
		v := playOn(t, c, "third", 10)
		assert.Equal(t, before.Room.Members, v.Room.Members)
		assert.Equal(t, before.Room.Occupants, v.Room.Occupants)
		assert.Equal(t, before.Room.Owner, v.Room.Owner)
		assert.Len(t, v.Room.Chat, 2)
		assert.Zero(t, v.Link.Desyncs)
		breaks, ends, _ := tapes[i].read()
		assert.Zero(t, breaks)
		assert.Zero(t, ends)
		await(t, c, "UDP to the new server", func(v player.View) bool { return v.Link.Transport == player.UDP })
	}
	await(t, browser, "the list on the last server", func(v player.View) bool { return v.Server.Name == "third" && lists("den")(v) })
	browser.Send(&player.Join{Room: "den"})
	assert.Equal(t, lobby.WrongPassword, refusal(t, browser).Code)
}

func TestAMatchThatHasMovedCountsOnceEverywhere(t *testing.T) {
	t.Parallel()
	nodes := newFleet(t, nodeOptions{}, "old", "a", "b")
	den := create("den", game.Classic)
	den.Settings.Rules.Rounds, den.Settings.Rules.Wrap, den.Settings.Period = 1, true, 40*time.Millisecond
	var players []*client.Client
	for _, name := range []string{"ada", "bob"} {
		key, err := trust.Ephemeral()
		require.NoError(t, err)
		c := nodes[0].connect(t, client.Options{Name: name, Certificate: &key, Bot: bots.New(bots.Normal, bots.Options{})})
		c.Send(den)
		c.Send(&player.Ready{Ready: true})
		players = append(players, c)
	}
	await(t, players[0], "snakes on the move", func(v player.View) bool {
		return v.Match != nil && v.Match.State.Round == 1 && v.Match.State.Tick > v.Match.State.RoundStart
	})
	nodes[0].drain(t)
	for _, c := range players {
		await(t, c, "the move", func(v player.View) bool { return v.Server.Name != "old" })
	}
	players[1].Send(&player.Leave{})
	for _, n := range nodes[1:] {
		eventually(t, "the result", func() bool {
			rows := n.Store().Top(10, "")
			return len(rows) == 2 && rows[0].Played > 0
		})
		rows := n.Store().Top(10, "")
		assert.Equal(t, "ada won 1 of 1, bob 0 of 1", fmt.Sprintf("%s won %d of %d, %s %d of %d",
			rows[0].Name, rows[0].Wins, rows[0].Played, rows[1].Name, rows[1].Wins, rows[1].Played))
		assert.Greater(t, rows[0].Rating, rows[1].Rating)
	}
}

func TestARoomMovesWithoutAPlayerWhoCannotDial(t *testing.T) {
	t.Parallel()
	nodes := newFleet(t, nodeOptions{}, "old", "new")
	guest, ada := nodes[0].pipe(t, "guest"), nodes[0].connect(t, client.Options{Name: "ada"})
	for _, c := range []*client.Client{guest, ada} {
		c.Send(create("den", game.Classic))
		await(t, c, "the room", inRoom)
	}
	nodes[0].drain(t)
	assert.ErrorContains(t, await(t, guest, "the end", ended).Err, "the room den has moved to "+nodes[1].address())
	v := await(t, ada, "the room without the guest", func(v player.View) bool { return v.Server.Name == "new" && len(v.Room.Members) == 1 })
	assert.Equal(t, v.Room.You, v.Room.Owner)
}

func TestARoomThatNoServerTakesGoesOn(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t)
	old := newNode(t, "old", h.address(), nodeOptions{})
	full := newNode(t, "full", h.address(), nodeOptions{host: host.Options{Limits: access.Limits{Rooms: 1}}})
	awaitPeers(t, "", old, full)
	ada := old.connect(t, client.Options{Name: "ada"})
	ada.Send(&player.Join{Room: "arena"})
	playOn(t, ada, "old", 2)
	old.member.Evacuate(t.Context())
	assert.Zero(t, playOn(t, ada, "old", 5).Link.Desyncs)

	old.stop()
	assert.Equal(t, "the server is shutting down; you are now on full", refusal(t, ada).Text)
}

func TestTheLastServerDrainsAsALoneOne(t *testing.T) {
	t.Parallel()
	last := newFleet(t, nodeOptions{}, "last")[0]
	ada := last.connect(t, client.Options{Name: "ada"})
	ada.Send(&player.Join{})
	playOn(t, ada, "last", 2)
	last.drain(t)
	assert.EqualError(t, await(t, ada, "the end", ended).Err, "the server is shutting down")
}

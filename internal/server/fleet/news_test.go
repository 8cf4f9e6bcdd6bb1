package fleet_test

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

func (n *node) win(t *testing.T, name string, number uint64) {
	_, err := n.Store().Save(ledger.Result{
		ID: ledger.NewResultID(time.Now(), number), At: time.Now(),
		Entries: []ledger.Entry{{Player: ledger.IDOf(name), Name: name, Played: true, Won: true}},
	})
	require.NoError(t, err)
}

func (n *node) wins(name string) uint32 {
	for _, row := range n.Store().Top(10, "") {
		if row.Name == name {
			return row.Wins
		}
	}
	return 0
}

func (n *node) bans() (bans []ledger.Ban) {
	n.WithHost(func(now time.Time, h *host.Host) { bans = h.Bans(now) })
	return bans
}

func TestAResultCountsOnceThoughItComesTwice(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t)
	early := newNode(t, "early", h.address(), nodeOptions{})
	eventually(t, "the fleet", func() bool { return early.member.Status().Joined })
	conn, err := nats.Connect(h.address())
	require.NoError(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	require.NoError(t, err)
	// The first is what version 1 sends, and every later release must count it.
	result := fmt.Sprintf(`{"version":1,"news":[{"result":{"id":"0001","at":"2026-01-02T03:04:05Z","room":"den",`+
		`"entries":[{"player":%q,"name":"ada","longest":9,"played":true,"won":true,"place":1,"gain":16}]}}]}`, ledger.IDOf("ada"))
	later := strings.NewReplacer(`"version":1`, `"version":3`, "0001", "0002").Replace(result)
	for _, message := range []string{result, "not JSON", result, later} {
		_, err := js.Publish(t.Context(), "snakewire.news", []byte(message))
		require.NoError(t, err)
	}
	early.win(t, "bob", 1)
	late := newNode(t, "late", h.address(), nodeOptions{})
	late.win(t, "bob", 2)
	for _, n := range []*node{early, late} {
		eventually(t, "the results that came after", func() bool { return n.wins("bob") == 2 })
		assert.EqualValues(t, 1, n.wins("ada"))
		mark, err := n.Store().Bookmark()
		require.NoError(t, err)
		assert.LessOrEqual(t, mark.Sequence, uint64(3), "a later release's news is left to be read after an upgrade")
	}
}

func TestOneBanListServesAllServers(t *testing.T) {
	t.Parallel()
	h, old := newNATSServer(t), ledger.Ban{Addresses: netip.MustParsePrefix("192.0.2.0/24")}
	east := newNode(t, "east", h.address(), nodeOptions{before: func(s *server.Server) { require.NoError(t, s.Ban(old)) }})
	west := newNode(t, "west", h.address(), nodeOptions{})
	eventually(t, "the ban from before the fleet", func() bool { return len(west.bans()) == 1 })

	ada, ban := west.connect(t, client.Options{}), ledger.Ban{Addresses: netip.MustParsePrefix("127.0.0.0/8"), Reason: "spam"}
	require.NoError(t, east.Ban(ban))
	assert.ErrorContains(t, await(t, ada, "the end", ended).Err, "spam")
	ban.Lifted = true
	require.NoError(t, west.Ban(ban))
	eventually(t, "the lifting", func() bool { return len(east.bans()) == 1 })
	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	defer cancel()
	c, err := client.Connect(ctx, client.Options{Address: east.address()})
	require.NoError(t, err)
	c.Close()
}

func TestGamesGoOnWhileNATSIsAway(t *testing.T) {
	t.Parallel()
	for _, wiped := range []bool{false, true} {
		t.Run(fmt.Sprint("wiped=", wiped), func(t *testing.T) {
			t.Parallel()
			spare, h := t.TempDir(), newNATSServer(t)
			uplink := newProxy(t, h.address())
			east, west := newNode(t, "east", uplink.address(), nodeOptions{}), newNode(t, "west", uplink.address(), nodeOptions{})
			awaitPeers(t, "", east, west)
			east.win(t, "ada", 1)
			eventually(t, "the first result", func() bool { return west.wins("ada") == 1 })
			ada := east.connect(t, client.Options{Name: "ada"})
			ada.Send(&player.Join{Room: "arena"})
			playOn(t, ada, "east", 1)

			uplink.forwardTo("")
			h.stop()
			eventually(t, "the outage", func() bool { return !east.member.Status().Joined && !west.member.Status().Joined })
			east.win(t, "ada", 2)
			var names []string
			for _, n := range []*node{east, east, west} {
				c := n.connect(t, client.Options{})
				c.Send(create("den", game.Classic))
				names = append(names, await(t, c, "a room", inRoom).Room.Name)
			}
			assert.Equal(t, names[0], names[1], "friends on one server meet")
			assert.NotEqual(t, names[0], names[2], "no name is used twice")
			bob := west.connect(t, client.Options{Name: "bob"})
			bob.Send(&player.Join{Room: "arena"})
			playOn(t, bob, "east", 5)
			items, err := east.Store().Outbox(10)
			require.NoError(t, err)
			assert.NotEmpty(t, items)

			if wiped {
				h.options.StoreDir = spare
			}
			h.start(t)
			uplink.forwardTo(h.address())
			eventually(t, "the result that waited", func() bool { return west.wins("ada") == 2 })
			watcher := west.connect(t, client.Options{})
			watcher.Send(&player.List{Follow: true})
			await(t, watcher, "the room made in the outage", lists(names[0]))
			assert.Equal(t, lobby.Playing, ada.View().Room.Phase)
			assert.EqualValues(t, 2, east.wins("ada"))
		})
	}
}

func TestAServerStartsBeforeNATS(t *testing.T) {
	t.Parallel()
	h, uplink := newNATSServer(t), newProxy(t, "")
	early := newNode(t, "early", uplink.address(), nodeOptions{})
	ada := early.connect(t, client.Options{})
	ada.Send(create("arena", game.Classic))
	assert.True(t, await(t, ada, "the open room", inRoom).Room.Open)
	uplink.forwardTo(h.address())
	awaitPeers(t, "", early, newNode(t, "late", h.address(), nodeOptions{}))
}

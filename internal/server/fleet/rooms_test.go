package fleet_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

func TestAPlayerIsSentToTheRoomsOwnServer(t *testing.T) {
	t.Parallel()
	nodes := newFleet(t, nodeOptions{host: host.Options{Password: "sesame"}}, "east", "west")
	ada := nodes[0].connect(t, client.Options{Name: "ada", Password: "sesame"})
	ada.Send(create("den", game.Classic))
	await(t, ada, "the room", inRoom)

	verified := 0
	bob := nodes[1].connect(t, client.Options{Name: "bob", Password: "sesame", Verify: func(trust.Fingerprint) error { verified++; return nil }})
	bob.Send(&player.List{Follow: true})
	v := await(t, bob, "the other server's room", lists("den"))
	assert.True(t, lists("arena")(v) && lists("arena-2")(v), "%v", v.Rooms)
	bob.Send(&player.Join{Room: "DEN"})
	bob.Send(&player.Say{Text: "hello"})
	v = await(t, bob, "his own line", func(v player.View) bool { return v.Room != nil && len(v.Room.Chat) > 0 })
	assert.Equal(t, "east", v.Server.Name)
	assert.Len(t, v.Room.Members, 2)
	assert.Empty(t, v.Notices)
	assert.Equal(t, 1, verified, "the second server's key is vouched for")

	bob.Send(&player.Leave{})
	bob.Send(&player.Join{Room: "lair"})
	assert.Equal(t, "there is no room called lair", refusal(t, bob).Text)
	ada.Send(&player.Leave{})
	watcher := nodes[1].connect(t, client.Options{Password: "sesame"})
	watcher.Send(&player.List{Follow: true})
	await(t, watcher, "the room gone", func(v player.View) bool { return len(v.Rooms) == 2 })
	watcher.Send(create("den", game.Classic))
	assert.Equal(t, "west", await(t, watcher, "a new room of that name", inRoom).Server.Name)
}

func TestTwoServersCannotBothMakeARoomOfOneName(t *testing.T) {
	t.Parallel()
	nodes := newFleet(t, nodeOptions{}, "a", "b", "c")
	for i := range 5 {
		var rivals []*client.Client
		for _, n := range nodes {
			rivals = append(rivals, n.connect(t, client.Options{}))
		}
		name := fmt.Sprint("den", i)
		for _, c := range rivals {
			c.Send(&player.Create{Room: name, Settings: lobby.DefaultSettings(game.Classic)})
		}
		made := 0
		for _, c := range rivals {
			v := await(t, c, "an answer", func(v player.View) bool { return inRoom(v) || len(v.Notices) > 0 })
			if inRoom(v) {
				made++
				assert.Equal(t, name, v.Room.Name)
			} else {
				assert.Equal(t, lobby.NameTaken, v.Notices[0].Code)
			}
		}
		assert.Equal(t, 1, made)
	}
}

func TestAClientThatCannotDialIsToldWhereTheRoomIs(t *testing.T) {
	t.Parallel()
	nodes := newFleet(t, nodeOptions{}, "east", "west")
	guest := nodes[1].pipe(t, "guest")
	guest.Send(&player.Join{Room: "arena"})
	assert.Contains(t, refusal(t, guest).Text, nodes[0].address())
	guest.Send(&player.Join{})
	assert.Equal(t, "west", await(t, guest, "quick play", inRoom).Server.Name)
}

func TestQuickPlayLeavesALoadedServer(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t)
	busy := newNode(t, "busy", h.address(), nodeOptions{host: host.Options{Limits: access.Limits{Players: 2}}})
	calm := newNode(t, "calm", h.address(), nodeOptions{})
	awaitPeers(t, "", busy, calm)
	eventually(t, "an empty server", func() bool { return busy.Status().Sessions == 0 })
	busy.connect(t, client.Options{Name: "idler"})
	// A stall can lose the calm server the race, as a real ping would.
	eventually(t, "quick play on the calm server", func() bool {
		ada := busy.connect(t, client.Options{Name: "ada"})
		defer ada.Close()
		ada.Send(&player.Join{})
		return await(t, ada, "a room", inRoom).Server.Name == "calm"
	})
}

func TestAServerWithAnotherKeyIsNotFollowed(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t)
	home := newNode(t, "home", h.address(), nodeOptions{})
	awaitPeers(t, "", home)
	front := newProxy(t, home.address()) // so the far server's address answers with home's key
	newNode(t, "far", h.address(), nodeOptions{fleet: fleet.Options{Advertise: front.address()}})
	ada := home.connect(t, client.Options{})
	ada.Send(&player.List{Follow: true})
	await(t, ada, "the far server's room", lists("arena-2"))
	ada.Send(&player.Join{Room: "arena-2"})
	assert.Contains(t, refusal(t, ada).Text, "does not have the key that its fleet vouches for")
	assert.Equal(t, "home", await(t, ada, "the list", lists("arena")).Server.Name)
}

func TestATicketFindsItsSeatOnAnotherServer(t *testing.T) {
	t.Parallel()
	nodes, dir := newFleet(t, nodeOptions{}, "east", "west"), t.TempDir()
	ticket := trust.OpenTicket(dir, "west", "ada")
	defer ticket.Close()
	ada := nodes[1].connect(t, client.Options{Name: "ada", Ticket: ticket})
	eventually(t, "the first token", func() bool { _, saved := ticket.Token(); return saved })
	first, _ := ticket.Token()
	ada.Send(&player.Join{Room: "arena"})
	seat := await(t, ada, "the room", inRoom).Room.You
	eventually(t, "the second token", func() bool { token, _ := ticket.Token(); return token != first })
	watcher := nodes[1].connect(t, client.Options{})
	watcher.Send(&player.List{Follow: true})
	await(t, watcher, "ada in the list", func(v player.View) bool { return len(v.Rooms) > 0 && v.Rooms[0].People == 1 })

	again := nodes[1].connect(t, client.Options{Name: "ada", Ticket: ticket})
	assert.True(t, again.Resumed())
	v := await(t, again, "the room", inRoom)
	assert.Equal(t, "east", v.Server.Name)
	assert.Equal(t, seat, v.Room.You)
}

func TestAKilledServerDropsOffAndItsPlayersLandElsewhere(t *testing.T) {
	t.Parallel()
	h := newNATSServer(t)
	uplink, front := newProxy(t, h.address()), newProxy(t, "")
	doomed := newNode(t, "doomed", uplink.address(), nodeOptions{
		fleet: fleet.WithShortTTL(fleet.Options{Advertise: front.address()}), before: func(s *server.Server) { front.forwardTo(s.Addr().String()) },
	})
	spare := newNode(t, "spare", h.address(), nodeOptions{fleet: fleet.WithShortTTL(fleet.Options{})})
	awaitPeers(t, "", doomed, spare)
	ada := doomed.connect(t, client.Options{Name: "ada"})
	ada.Send(create("den", game.Classic))
	watcher := spare.connect(t, client.Options{})
	watcher.Send(&player.List{Follow: true})
	await(t, watcher, "the room", lists("den"))

	uplink.forwardTo("")
	front.destroy()
	v := await(t, ada, "another server's list", func(v player.View) bool { return v.Server.Name == "spare" && v.Rooms != nil })
	assert.Nil(t, v.Room)
	assert.Equal(t, "the server doomed has gone away; you are now on spare", refusal(t, ada).Text)
	await(t, ada, "only the spare's room, under the plain name", func(v player.View) bool { return len(v.Rooms) == 1 && lists("arena")(v) })

	// It was only cut off, and comes back to find its room's name taken.
	ada.Send(create("den", game.Classic))
	assert.Equal(t, "den", await(t, ada, "a new room of that name", inRoom).Room.Name)
	uplink.forwardTo(h.address())
	eventually(t, "the old room renamed", func() bool {
		return slices.ContainsFunc(doomed.Rooms(), func(r lobby.Summary) bool { return strings.HasPrefix(r.Name, "den~") })
	})
	require.Equal(t, "den", ada.View().Room.Name)
}

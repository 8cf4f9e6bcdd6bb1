package fleet_test

import (
	"cmp"
	"context"
	"flag"
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/fleet"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

// testTimeout only bounds a test that has already failed.
const testTimeout = 45 * time.Second

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "32") // these tests wait far more than they work
	m.Run()
}

// A natsServer is a real NATS server.
type natsServer struct {
	options natsd.Options
	server  *natsd.Server
}

func newNATSServer(t testing.TB, change ...func(*natsd.Options)) *natsServer {
	h := &natsServer{options: natsd.Options{Host: "127.0.0.1", Port: -1, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true}}
	for _, f := range change {
		f(&h.options)
	}
	h.start(t)
	t.Cleanup(h.stop)
	return h
}

func (h *natsServer) start(t testing.TB) {
	var err error
	h.server, err = natsd.NewServer(h.options.Clone())
	require.NoError(t, err)
	h.server.Start()
	require.True(t, h.server.ReadyForConnections(testTimeout))
}

func (h *natsServer) stop() {
	h.server.Shutdown()
	h.server.WaitForShutdown()
}

func (h *natsServer) address() string { return h.server.Addr().String() }

// A node is one server of a fleet.
type node struct {
	*server.Server
	member    *fleet.Member
	stop      func()
	advertise string
}

type nodeOptions struct {
	host  host.Options
	fleet fleet.Options
	// before runs on the server while it is still alone.
	before func(*server.Server)
}

func tryNode(t testing.TB, name, nats string, o nodeOptions) (*node, error) {
	cert, err := trust.Ephemeral()
	require.NoError(t, err)
	disk, err := store.Open(filepath.Join(t.TempDir(), "store"))
	require.NoError(t, err)
	o.host.Name, o.host.Maps, o.fleet.URL = name, assets.Maps(), nats
	o.host.OpenRooms = []host.OpenRoom{{Name: "arena", Settings: lobby.DefaultSettings(game.Arena)}}
	n := &node{advertise: o.fleet.Advertise}
	n.Server, err = server.Start(server.Options{Listen: "127.0.0.1:0", Certificate: cert, Host: o.host, Store: disk})
	require.NoError(t, err)
	n.stop = sync.OnceFunc(func() {
		n.Close("the server is shutting down")
		if n.member != nil {
			n.member.Leave()
		}
		require.NoError(t, disk.Close())
	})
	t.Cleanup(n.stop)
	if o.before != nil {
		o.before(n.Server)
	}
	log := slog.New(slog.DiscardHandler)
	if test, ok := t.(*testing.T); ok {
		log = slog.New(slog.NewTextHandler(test.Output(), nil)).With("server", name)
	}
	n.member, err = fleet.Join(n.Server, trust.FingerprintOf(cert.Leaf), o.fleet, log)
	return n, err
}

func newNode(t testing.TB, name, nats string, o nodeOptions) *node {
	n, err := tryNode(t, name, nats, o)
	require.NoError(t, err)
	return n
}

// newFarNode returns a server that is a ping away from its players, who have only TCP, and from NATS.
func newFarNode(t testing.TB, name string, h *natsServer, ping time.Duration) *node {
	front := newSlowProxy(t, "", ping/2)
	return newNode(t, name, newSlowProxy(t, h.address(), ping/2).address(), nodeOptions{
		fleet: fleet.Options{Advertise: front.address()}, before: func(s *server.Server) { front.forwardTo(s.Addr().String()) },
	})
}

// newFleet returns servers that have seen each other.
func newFleet(t testing.TB, o nodeOptions, names ...string) (nodes []*node) {
	h := newNATSServer(t)
	for _, name := range names {
		nodes = append(nodes, newNode(t, name, h.address(), o))
	}
	awaitPeers(t, o.host.Password, nodes...)
	return nodes
}

// awaitPeers waits until each server lists the open room of every one.
func awaitPeers(t testing.TB, password string, nodes ...*node) {
	for _, n := range nodes {
		c := n.connect(t, client.Options{Password: password})
		c.Send(&player.List{Follow: true})
		await(t, c, "every server's open room", func(v player.View) bool {
			return len(slices.DeleteFunc(slices.Clone(v.Rooms), func(r lobby.Summary) bool { return !r.Open })) == len(nodes)
		})
		c.Close()
	}
}

func (n *node) address() string { return cmp.Or(n.advertise, n.Addr().String()) }

// drain is what a server does on SIGTERM.
func (n *node) drain(t testing.TB) {
	n.member.Evacuate(t.Context())
	n.Drain(t.Context(), time.Second, "the server is shutting down")
	n.stop()
}

func (n *node) connect(t testing.TB, o client.Options) *client.Client {
	if o.Address == "" {
		o.Address = n.address()
	}
	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	defer cancel()
	c, err := client.Connect(ctx, o)
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

// pipe connects as an SSH session does.
func (n *node) pipe(t testing.TB, name string) *client.Client {
	return n.connect(t, client.Options{Name: name, Dial: func(context.Context) (net.Conn, error) {
		ours, theirs := net.Pipe()
		n.Attach(theirs, host.Caller{})
		return ours, nil
	}})
}

func await(t testing.TB, c *client.Client, what string, done func(player.View) bool) player.View {
	t.Helper()
	for deadline := time.After(testTimeout); ; {
		v := c.View()
		if done(v) {
			return v
		}
		require.NotEqual(t, player.Ended, v.Status, "never saw %s: %v", what, v.Err)
		select {
		case <-c.Changed():
		case <-deadline:
			require.FailNow(t, "never saw "+what, "%+v", v)
		}
	}
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	require.Eventually(t, done, testTimeout, 10*time.Millisecond, what)
}

func inRoom(v player.View) bool { return v.Room != nil }
func ended(v player.View) bool  { return v.Status == player.Ended }

func lists(name string) func(player.View) bool {
	return func(v player.View) bool {
		return slices.ContainsFunc(v.Rooms, func(r lobby.Summary) bool { return r.Name == name })
	}
}

func refusal(t testing.TB, c *client.Client) player.Notice {
	t.Helper()
	refused := func(n player.Notice) bool { return n.Code != lobby.NoRefusal }
	notices := await(t, c, "a refusal", func(v player.View) bool { return slices.ContainsFunc(v.Notices, refused) }).Notices
	return notices[slices.IndexFunc(notices, refused)]
}

func create(room string, mode game.Mode) *player.Create {
	return &player.Create{Room: room, OrJoin: true, Settings: lobby.DefaultSettings(mode)}
}

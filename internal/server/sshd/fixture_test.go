package sshd

import (
	"bytes"
	"crypto/ed25519"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

// testTimeout only bounds a test that has already failed.
const testTimeout = 45 * time.Second

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A testServer is a game server with SSH in front of it.
type testServer struct {
	t       *testing.T
	game    *server.Server
	ssh     *Server
	address string
	log     transcript
	callers chan host.Caller
}

func newTestServer(t *testing.T, o host.Options, limits Limits) *testServer {
	t.Helper()
	t.Parallel()
	cert, err := trust.Ephemeral()
	require.NoError(t, err)
	s := &testServer{t: t, callers: make(chan host.Caller, 16)}
	o.Maps, o.OpenRooms = assets.Maps(), host.StandardRooms(lobby.DefaultSettings(game.Classic))
	s.game, err = server.Start(server.Options{Listen: "127.0.0.1:0", Certificate: cert, Host: o})
	require.NoError(t, err)
	t.Cleanup(func() { s.game.Close("the test is over") })
	listener, err := Listen("127.0.0.1:0")
	require.NoError(t, err)
	s.address = listener.Addr().String()
	toGame := func(local netip.Addr) invite.Invite {
		return invite.Invite{Addresses: []string{netip.AddrPortFrom(local, 7777).String()}, ServerSecret: invite.Secret{1}}
	}
	s.ssh = Start(listener, Options{Invite: toGame, HostKey: newKey(t), Limits: limits, Log: slog.New(slog.NewTextHandler(&s.log, nil)), Attach: s.attach})
	t.Cleanup(func() { s.ssh.Close("the test is over") })
	return s
}

// panicKey is a key whose owner's session panics.
var panicKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func (s *testServer) attach(conn net.Conn, caller host.Caller) {
	if caller.Key == string(panicKey.Public().(ed25519.PublicKey)) {
		panic("a curse")
	}
	s.callers <- caller
	s.game.Attach(conn, caller)
}

func newKey(t *testing.T) gossh.Signer {
	_, key, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	signer, err := gossh.NewSignerFromKey(key)
	require.NoError(t, err)
	return signer
}

func (s *testServer) config(keys ...gossh.Signer) *gossh.ClientConfig {
	cmd := func(_, _ string, questions []string, _ []bool) ([]string, error) {
		assert.Empty(s.t, questions)
		return nil, nil
	}
	return &gossh.ClientConfig{
		User: "ada", HostKeyCallback: gossh.FixedHostKey(s.ssh.options.HostKey.PublicKey()),
		Auth: []gossh.AuthMethod{gossh.PublicKeys(keys...), gossh.KeyboardInteractive(cmd)},
	}
}

func (s *testServer) dial(keys ...gossh.Signer) *gossh.Client {
	s.t.Helper()
	c, err := gossh.Dial("tcp", s.address, s.config(keys...))
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

func (s *testServer) awaitPeople(n int) {
	s.t.Helper()
	require.Eventually(s.t, func() bool {
		people := 0
		for _, room := range s.game.Rooms() {
			people += room.People
		}
		return people == n
	}, testTimeout, 5*time.Millisecond)
}

// A terminal is the player's end of a session.
type terminal struct {
	*gossh.Session
	t           *testing.T
	keys        io.Writer
	shown, told transcript
}

// open asks for no terminal if term is empty.
func open(t *testing.T, c *gossh.Client, term, command string, env ...string) *terminal {
	t.Helper()
	session, err := c.NewSession()
	require.NoError(t, err)
	tm := &terminal{Session: session, t: t}
	session.Stdout, session.Stderr = &tm.shown, &tm.told
	tm.keys, err = session.StdinPipe()
	require.NoError(t, err)
	if term != "" {
		require.NoError(t, session.RequestPty(term, 24, 80, nil))
	}
	for _, pair := range env {
		name, value, _ := strings.Cut(pair, "=")
		require.NoError(t, session.Setenv(name, value))
	}
	require.NoError(t, session.Start(command))
	return tm
}

func (tm *terminal) press(keys string) {
	_, err := io.WriteString(tm.keys, keys)
	require.NoError(tm.t, err)
}

func (tm *terminal) await(word string) {
	tm.t.Helper()
	tm.shown.await(tm.t, word)
}

func (tm *terminal) status() int {
	err := tm.Wait()
	if err == nil {
		return 0
	}
	var exit *gossh.ExitError
	require.ErrorAs(tm.t, err, &exit)
	return exit.ExitStatus()
}

type transcript struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (tr *transcript) Write(data []byte) (int, error) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.data.Write(data)
}

func (tr *transcript) String() string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.data.String()
}

var escapes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\(B|\]8;;\x1b\\)`)

func (tr *transcript) await(t *testing.T, word string) {
	t.Helper()
	seen := func() bool { return strings.Contains(escapes.ReplaceAllString(tr.String(), ""), word) }
	if !assert.Eventually(t, seen, testTimeout, 5*time.Millisecond) {
		t.Fatalf("no %q in %q", word, escapes.ReplaceAllString(tr.String(), ""))
	}
}

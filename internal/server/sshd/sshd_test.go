package sshd

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/access"
)

const (
	xterm     = "xterm-256color"
	interrupt = "\x03"
	restored  = "\x1b[?1049l"
)

func TestAGuestPlaysAndGetsTheTerminalBack(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	tm := open(t, s.dial(), xterm, "")
	tm.await("carousel")
	assert.Equal(t, host.Caller{Addr: netip.MustParseAddr("127.0.0.1")}, <-s.callers)
	tm.press("\r")
	s.awaitPeople(1)
	tm.await("ada")
	tm.press(interrupt)
	assert.Zero(t, tm.status())
	assert.Contains(t, tm.shown.String(), restored)
	assert.NotContains(t, tm.shown.String(), "9001h")
	s.awaitPeople(0)
}

func TestTheKeyIsTheIdentity(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	native := newKey(t)
	open(t, s.dial(native), xterm, "")
	assert.Equal(t, string(native.PublicKey().(gossh.CryptoPublicKey).CryptoPublicKey().(ed25519.PublicKey)), (<-s.callers).Key)

	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	other, err := gossh.NewSignerFromKey(key)
	require.NoError(t, err)
	open(t, s.dial(other), xterm, "")
	sum := sha256.Sum256(other.PublicKey().Marshal())
	assert.Equal(t, string(sum[:]), (<-s.callers).Key)
}

// A lockedKey has a public half only, as when its passphrase is not given.
type lockedKey struct{ gossh.Signer }

func (lockedKey) Sign(io.Reader, []byte) (*gossh.Signature, error) { return nil, io.EOF }

func TestAKeyThatIsOfferedAndNotProvenMakesAGuest(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	open(t, s.dial(lockedKey{newKey(t)}), xterm, "")
	assert.Empty(t, (<-s.callers).Key)
}

func TestMistakesAreExplained(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	for _, c := range []struct {
		term, command, told string
		status              int
	}{
		{"", "", "add -t", exitUsage},
		{"", "--help", "--room ROOM", 0},
		{xterm, "ls /", "no program can be run", exitUsage},
		{xterm, "--record x", "not defined: --record", exitUsage},
		{xterm, "--theme ../dark", "no theme", exitUsage},
		{"dumb", "", "TERM is dumb", exitFailed},
	} {
		tm := open(t, s.dial(), c.term, c.command)
		assert.Equal(t, c.status, tm.status(), c.command)
		assert.Contains(t, tm.told.String(), c.told)
		assert.Empty(t, tm.shown.String())
	}
}

func TestNothingElseOfSSHIsOn(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	c := s.dial()
	_, err := c.Dial("tcp", s.game.Addr().String())
	require.ErrorContains(t, err, "unsupported channel type")
	_, err = c.Listen("tcp", "127.0.0.1:0")
	require.ErrorContains(t, err, "denied")

	session, err := c.NewSession()
	require.NoError(t, err)
	require.Error(t, session.RequestSubsystem("sftp"))
	require.Error(t, session.Setenv("TERM", "linux"))
	for _, kind := range []string{"auth-agent-req@openssh.com", "x11-req", "pty-req"} {
		agreed, err := session.SendRequest(kind, true, []byte{0xff, 0xff, 0xff, 0xff})
		require.NoError(t, err)
		assert.False(t, agreed, kind)
	}
	_, err = c.NewSession()
	assert.ErrorContains(t, err, "one session")
}

func TestTheServersPasswordIsAskedFor(t *testing.T) {
	s := newTestServer(t, host.Options{Password: "sesame"}, Limits{})
	tm := open(t, s.dial(), xterm, "--room arena")
	tm.await("assword")
	s.awaitPeople(0)
	tm.press("sesame\r")
	s.awaitPeople(1)
}

func TestOneWhomTheServerRefusesIsToldWhy(t *testing.T) {
	s := newTestServer(t, host.Options{Limits: access.Limits{Players: 1}}, Limits{})
	open(t, s.dial(), xterm, "").await("carousel")
	tm := open(t, s.dial(), xterm, "")
	assert.Equal(t, exitFailed, tm.status())
	assert.Contains(t, tm.told.String(), "the server is full")
}

func TestSessionsAreLimited(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{Sessions: 1})
	first := open(t, s.dial(), xterm, "")
	first.await("carousel")
	second := open(t, s.dial(), xterm, "")
	assert.Equal(t, exitFailed, second.status())
	assert.Contains(t, second.told.String(), "no room for another")
	first.press(interrupt)
	assert.Zero(t, first.status())
	open(t, s.dial(), xterm, "").await("carousel")
}

func TestHandshakesAreLimited(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{Handshakes: 1})
	first := s.dial()
	second, err := gossh.Dial("tcp", s.address, s.config())
	if err == nil { // the machine was so slow that the first made way
		require.NoError(t, second.Close())
		_, err = first.NewSession()
	}
	assert.Error(t, err)
}

func TestASilentConnectionIsClosed(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{Login: time.Millisecond})
	conn, err := net.Dial("tcp", s.address)
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(testTimeout)))
	_, err = io.ReadAll(conn)
	assert.NoError(t, err)
	assert.NoError(t, conn.Close())
}

func TestAnIdleSessionEnds(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{Idle: 50 * time.Millisecond})
	tm := open(t, s.dial(), xterm, "")
	assert.Equal(t, exitFailed, tm.status())
	assert.Contains(t, tm.told.String(), "no key was pressed")
}

// A pausable connection reads nothing while it is locked.
type pausable struct {
	net.Conn
	sync.Mutex
}

func (c *pausable) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.Lock()
	defer c.Unlock()
	return n, err
}

func TestAStalledScreenIsDropped(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{Stall: time.Second})
	raw, err := net.Dial("tcp", s.address)
	require.NoError(t, err)
	conn := &pausable{Conn: raw}
	c, channels, requests, err := gossh.NewClientConn(conn, s.address, s.config())
	require.NoError(t, err)
	open(t, gossh.NewClient(c, channels, requests), xterm, "--room arena")
	s.awaitPeople(1)
	conn.Lock()
	defer conn.Unlock()
	s.log.await(t, errStalled.Error())
	s.awaitPeople(0)
}

func TestAPanicEndsOneSession(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	bystander := open(t, s.dial(), xterm, "")
	bystander.await("carousel")
	key, err := gossh.NewSignerFromKey(panicKey)
	require.NoError(t, err)
	tm := open(t, s.dial(key), xterm, "")
	assert.Equal(t, exitFailed, tm.status())
	assert.Contains(t, tm.shown.String(), restored)
	assert.NotContains(t, tm.told.String(), "goroutine")
	s.log.await(t, "a curse")
	bystander.press("\r")
	s.awaitPeople(1)
}

func TestPlayersAreToldWhyTheServerStops(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	c := s.dial()
	tm := open(t, c, xterm, "--watch --room arena")
	tm.await("arena")
	go s.ssh.Close("gone to bed")
	assert.Equal(t, exitFailed, tm.status())
	assert.Contains(t, tm.shown.String(), restored)
	assert.Equal(t, "snakewire: gone to bed\r\n", tm.told.String())
}

func TestTheGamesLastWordsStayOnTheTerminal(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	tm := open(t, s.dial(), xterm, "--watch --room arena")
	tm.await("arena")
	s.game.Drain(t.Context(), 0, "the room has moved to eu.example.org")
	go s.ssh.Close("gone to bed")
	assert.Equal(t, exitFailed, tm.status())
	assert.Equal(t, "snakewire: the room has moved to eu.example.org\r\n", tm.told.String())
}

func TestOnlyAnSSHThatDelaysKeysIsToldHowNotTo(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	for version, delays := range map[string]bool{
		"OpenSSH_9.2p1 Debian-2": false, "OpenSSH_9.5": true, "OpenSSH_10.0p2": true, "OpenSSH_for_Windows_9.5": true, "PuTTY_Release_0.83": false,
	} {
		config, banner := s.config(), ""
		config.ClientVersion = "SSH-2.0-" + version
		config.BannerCallback = func(message string) error { banner = message; return nil }
		c, err := gossh.Dial("tcp", s.address, config)
		require.NoError(t, err)
		require.NoError(t, c.Close())
		assert.Equal(t, delays, strings.Contains(banner, "ObscureKeystrokeTiming=no"), version)
	}
}

func TestEachPlayerHasTheirOwnTerminal(t *testing.T) {
	s := newTestServer(t, host.Options{}, Limits{})
	noColour := open(t, s.dial(), xterm, "", "LANG=C", "NO_COLOR=1")
	noColour.await("carousel")
	rich := open(t, s.dial(), "newfangled-truecolor", "")
	rich.await("carousel")
	assert.NotContains(t, noColour.shown.String(), "38;5;")
	assert.False(t, strings.ContainsFunc(noColour.shown.String(), func(r rune) bool { return r > '~' }))
	assert.Contains(t, rich.shown.String(), "38;5;")
	rich.await("─")

	require.NoError(t, rich.WindowChange(1000, 1000))
	require.Eventually(t, func() bool { return strings.Contains(rich.shown.String(), "\x1b[70;1H") }, testTimeout, 5*time.Millisecond)
	assert.NotContains(t, rich.shown.String(), "\x1b[71;1H")
}

package sshd

import (
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/gliderlabs/ssh"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/transport/connlimit"
	"github.com/snakewire/snakewire/internal/ui/locale"
)

func TestTheHostKeyIsKept(t *testing.T) {
	dir := t.TempDir()
	first, err := HostKey(dir)
	require.NoError(t, err)
	second, err := HostKey(dir)
	require.NoError(t, err)
	assert.Equal(t, first.PublicKey(), second.PublicKey())

	require.NoError(t, os.WriteFile(filepath.Join(dir, "ssh_host_key"), []byte("oops"), 0o600))
	_, err = HostKey(dir)
	assert.ErrorContains(t, err, "ssh_host_key")
}

func TestTheFirstReleasesHostKeyOpens(t *testing.T) {
	key, err := HostKey("testdata")
	require.NoError(t, err)
	assert.Equal(t, "SHA256:2+nDYUFFmET9KbT2XCyGod/W/QEnWvD78ZIraOMkoz8", gossh.FingerprintSHA256(key.PublicKey()))
}

func TestSessionsAreCountedByNetworkAndLoopbackIsExempt(t *testing.T) {
	l := limiter{slots: connlimit.Slots{Total: 5, PerAddress: 1}}
	acquire := func(addr string) error {
		_, err := l.acquire(time.Time{}, netip.MustParseAddr(addr), nil)
		return err
	}
	release, err := l.acquire(time.Time{}, netip.MustParseAddr("192.0.2.1"), nil)
	require.NoError(t, err)
	assert.ErrorContains(t, acquire("192.0.2.1"), "from your address")
	release()
	release()
	for _, addr := range []string{"192.0.2.1", "2001:db8::1", "127.0.0.1", "127.0.0.1"} {
		assert.NoError(t, acquire(addr), addr)
	}
	assert.ErrorContains(t, acquire("2001:db8::2"), "from your address")
	assert.NoError(t, acquire("192.0.2.2"))
	assert.ErrorContains(t, acquire("127.0.0.1"), "no room for another")
}

type closeFlag struct{ closed bool }

func (c *closeFlag) Close() error {
	c.closed = true
	return nil
}

func TestAStalledHandshakeIsEvicted(t *testing.T) {
	l := limiter{slots: connlimit.Slots{Total: 1, PerAddress: 1, EvictAfter: stalledAfter}}
	began, oldest := time.Time{}, new(closeFlag)
	release, err := l.acquire(began, netip.MustParseAddr("192.0.2.1"), oldest)
	require.NoError(t, err)
	_, err = l.acquire(began.Add(time.Second), netip.IPv6Loopback(), nil)
	assert.Equal(t, refusals[connlimit.ErrFull], err)
	assert.False(t, oldest.closed)
	_, err = l.acquire(began.Add(stalledAfter), netip.IPv6Loopback(), nil)
	require.NoError(t, err)
	assert.True(t, oldest.closed)
	release()
	assert.Equal(t, 1, l.slots.Len())
}

func TestTheCommandTakesThreeFlags(t *testing.T) {
	c, err := parseCommand(`--watch --room "the den" --theme=ascii`)
	require.NoError(t, err)
	assert.Equal(t, command{room: "the den", theme: "ascii", watch: true}, c)
}

func FuzzCommand(f *testing.F) {
	for _, seed := range []string{"--room den --watch", `--room "`, "--\x1b[2J", "--watch=\x07", "; sh"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		c, err := parseCommand(line)
		if err != nil {
			c.room = err.Error()
		}
		assert.False(t, strings.ContainsFunc(c.room, unicode.IsControl), c.room)
	})
}

// typeIn returns the keys that the pieces make.
func typeIn(pieces ...[]byte) (keys []rune, err error) {
	k := newKeyboard(locale.Locale{})
	for _, piece := range pieces {
		if err := k.parse(slices.Clone(piece)); err != nil {
			return nil, err
		}
		for len(k.events) > 0 {
			if key, ok := (<-k.events).(*tcell.EventKey); ok {
				keys = append(keys, key.Rune())
			}
		}
	}
	return keys, nil
}

func TestKeysSurviveBeingSplit(t *testing.T) {
	keys, err := typeIn(slices.Collect(slices.Chunk([]byte("é_\x1b[65;0;97;1;0;999999999_🐍"), 1))...)
	require.NoError(t, err)
	assert.Equal(t, "é_🐍", string(keys))
}

func TestAnEndlessSequenceIsRefused(t *testing.T) {
	_, err := typeIn([]byte("\x1b["), slices.Repeat([]byte("1"), maxSequence))
	assert.Equal(t, errLongSequence, err)
}

func FuzzKeyboard(f *testing.F) {
	for _, seed := range []string{"\x1b[A", "\x1b[<0;5;5M", "\x1b[97;5u", "\x1b[200~hi\x1b[201~", "\x1b[65;0;97;1;0;999_", "\xf0\x9f"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		keys, _ := typeIn(slices.Collect(slices.Chunk(data, chunk))...)
		assert.LessOrEqual(t, len(keys), len(data))
	})
}

func FuzzRequests(f *testing.F) {
	f.Add("env", gossh.Marshal(struct{ Name, Value string }{"LANG", "C"}))
	f.Add("window-change", make([]byte, 16))
	f.Fuzz(func(t *testing.T, kind string, payload []byte) {
		if pass, _ := newTermState().filter(kind, payload); pass {
			assert.Contains(t, []string{"shell", "exec", "pty-req"}, kind)
		}
	})
}

func TestAPlayersTerminalIsAskedForNoKeyboardProtocol(t *testing.T) {
	clearTerminalEnv()
	var sent []byte
	s, err := newScreen(ssh.Pty{Term: "xterm-256color"}, termState{env: new(sync.Map)}, func(picture []byte) { sent = append(sent, picture...) })
	require.NoError(t, err)
	s.Fini()
	assert.Contains(t, string(sent), "\x1b[?1049h")
	assert.NotRegexp(t, `\x1b\[([<>]|\?9001)`, string(sent))
}

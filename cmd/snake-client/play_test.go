//go:build unix

package main

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

func serve(tb testing.TB, listen string, o host.Options) *server.Server {
	certificate, err := trust.Ephemeral()
	require.NoError(tb, err)
	o.Maps = assets.Maps()
	s, err := server.Start(server.Options{Listen: listen, Certificate: certificate, Host: o})
	require.NoError(tb, err)
	tb.Cleanup(func() { s.Close("the test is over") })
	return s
}

// quick makes matches of one fast round, for two.
func quick() host.Options {
	s := lobby.DefaultSettings(game.Classic)
	s.Period, s.Rules.Rounds, s.Seats = tick.MinPeriod, 1, 2
	return host.Options{Defaults: s}
}

func TestAGameThatIsSetUpIsPlayedAgainstBots(t *testing.T) {
	t.Parallel()
	ada := play(t, "--theme", "ascii")
	ada.sees("Play now")
	ada.press("jjj\r")
	ada.sees("Time limit")
	ada.press("\r")
	ada.sees("Esc pause")
	spawn, _ := ada.awaitHead("my head", func(head) bool { return true })
	// A new snake can leave in any direction. Toward the middle, it has room.
	key, arrow := "D", byte('>')
	if spawn.x > 20 {
		key, arrow = "\x1b[D", '<'
	}
	ada.await("some steps that way", func(picture string) bool {
		h, found := findHead(picture)
		if found && h.arrow != arrow {
			ada.press(key)
		}
		return h.arrow == arrow && max(h.x-spawn.x, spawn.x-h.x) > 4
	})
	ada.press("p")
	ada.sees("End the match")
	ada.press("kk\r")
	ada.sees("Play again")
	ada.press("\x03")
	ada.exit()
}

func TestTwoPlayAClassicMatchToItsResults(t *testing.T) {
	t.Parallel()
	address := serve(t, "127.0.0.1:0", quick()).Addr().String()
	recording := filepath.Join(t.TempDir(), "match.snake")
	ada := play(t, address, "--room", "den", "--name", "ada", "--password", "hush", "--bot", "normal", "--record", recording)
	ada.sees("A match needs two snakes")

	bob := play(t, "--name", "bob", address)
	bob.sees("locked")
	bob.press("k\r")
	bob.sees("needs a password")
	bob.press("hash\r")
	bob.sees("Wrong password")
	bob.press("hush\r")
	bob.sees("Press R")
	bob.press("cgood luck\rr")
	ada.sees("bob: good luck")

	_, stderr, _ := run(t, address, "--room", "den", "--password", "hush", "--headless")
	assert.Contains(t, stderr, "the room den is full")
	rooms, _, _ := run(t, "rooms", address, "--json")
	assert.JSONEq(t, `[{"name": "den", "mode": "classic", "players": 2, "seats": 2, "map": "open", "state": "waiting", "locked": true}]`, rooms)

	ada.press("r")
	for _, player := range []*terminal{ada, bob} {
		player.sees("Play again")
	}
	ada.press("\x03")
	ada.exit()
	verdict, _, status := run(t, "replay", recording, "--verify")
	assert.Zero(t, status)
	assert.Contains(t, verdict, "every state hash matches")

	viewer := play(t, "replay", recording)
	viewer.sees("Esc back")
	viewer.press("q")
	viewer.exit()
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT} {
		ada := play(t, "--solo")
		ada.sees("Esc pause")
		require.NotEqual(t, ada.cooked, ada.modes())
		require.NoError(t, ada.cmd.Process.Signal(signal))
		ada.exit()
	}
}

func TestCtrlZGivesTheShellBackAndFgRedraws(t *testing.T) {
	t.Parallel()
	shell := attach(t, command(t, "sh", "-c", "set -m; "+program+"; echo stopped; read line; fg"))
	shell.sees("Play now")
	shell.press("\x1a")
	shell.sees("stopped")
	shell.awaitRestored()
	assert.Equal(t, shell.cooked, shell.modes())
	shell.press("\n")
	shell.sees("Play now")
	shell.press("q")
	shell.exit()
}

func TestOddTerminalsAndHomesPlay(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{"TERM=vt100", "TERM=linux", "TERM=unheard-of", "NO_COLOR=1", "LANG=C", "LANG=en_US.ISO-8859-1", "HOME=/dev/null"} {
		cmd := command(t, program)
		cmd.Env = append(cmd.Env, setting)
		ada := attach(t, cmd)
		ada.sees("Play now")
		ada.press("\r")
		ada.sees("Esc pause")
		ada.press("\x03")
		ada.exit()
	}
}

func TestAServerThatGoesAwayOrChangesItsKey(t *testing.T) {
	t.Parallel()
	first := serve(t, "127.0.0.1:0", quick())
	address := first.Addr().String()
	ada := play(t, address)
	ada.sees("Quick play")
	first.Close("closed for repairs")
	ada.sees("for repairs")

	serve(t, address, quick())
	ada.press("\rjjjj\r\t\r") // OK, Join a server, the recent one
	ada.sees("key has changed")
	ada.press("j\r")
	ada.sees("Quick play")
}

func TestABrokenSettingsFileIsNamed(t *testing.T) {
	t.Parallel()
	cmd, dir := command(t, program), t.TempDir()
	cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+dir)
	require.NoError(t, os.Mkdir(filepath.Join(dir, "snakewire"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "snakewire", "settings.toml"), []byte("\nbell = 7"), 0o600))
	ada := attach(t, cmd)
	ada.sees("Starting on defaults")
	ada.press("\r\r")
	ada.sees("Esc pause")
}

// run has no terminal.
func run(t *testing.T, args ...string) (stdout, stderr string, status int) {
	var out, errs bytes.Buffer
	cmd := command(t, program, args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestHeadlessPrintsItsReport(t *testing.T) {
	t.Parallel()
	o := quick()
	o.Defaults.Fill, o.Password = 2, "sesame"
	address := serve(t, "127.0.0.1:0", o).Addr().String()
	stdout, stderr, status := run(t, "--headless", address, "--room", "den", "--server-password", "sesame", "--ticks", "10", "--bot", "easy", "--json")
	require.Zero(t, status, stderr)
	var report struct{ Ticks, Desyncs int }
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.Equal(t, 10, report.Ticks)
	assert.Zero(t, report.Desyncs)
}

func TestTheOwnerOfABrokenBattlesnakeIsToldWhy(t *testing.T) {
	t.Parallel()
	bot := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`{"apiversion": "1", "move": "sideways"}`))
	}))
	defer bot.Close()
	ada := play(t, "--solo", "--bot", bot.URL)
	ada.sees("sideways")
}

func TestASlowBattlesnakeHasMostOfTheRoomsTick(t *testing.T) {
	t.Parallel()
	bot := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if r.URL.Path == "/move" {
			<-r.Context().Done()
		}
		_, _ = w.Write([]byte(`{"apiversion": "1"}`))
	}))
	defer bot.Close()
	o := quick()
	o.Defaults.Fill = 2
	ada := play(t, serve(t, "127.0.0.1:0", o).Addr().String(), "--room", "den", "--bot", bot.URL)
	ada.sees("Press R")
	ada.press("r")
	ada.sees("took more than 32ms")
	ada.press("\x03")
	ada.exit()
}

func TestAHomeThatCannotKeepReplaysIsToldOf(t *testing.T) {
	t.Parallel()
	cmd := command(t, program, "--solo", "--record", filepath.Join(t.TempDir(), "kept.snake"))
	cmd.Env = append(cmd.Env, "HOME=/dev/null")
	ada := attach(t, cmd)
	ada.sees("Cannot save the replay")
	ada.press("\x03")
	ada.exit()
}

func TestAServerOfAnotherVersionSaysSo(t *testing.T) {
	t.Parallel()
	certificate, err := trust.Ephemeral()
	require.NoError(t, err)
	newer, err := tls.Listen("tcp", "127.0.0.1:0", trust.ServerConfig(certificate))
	require.NoError(t, err)
	defer func() { _ = newer.Close() }()
	go func() {
		for conn, err := newer.Accept(); err == nil; conn, err = newer.Accept() {
			_, _ = conn.Write(netproto.Append(nil, &netproto.Bye{Refusal: lobby.Refusal{Code: lobby.WrongVersion, Text: "update the older one"}}))
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
	}()
	ada := play(t, newer.Addr().String())
	ada.sees("Update the older one")
	ada.press("\r")
	ada.sees("Play now")
}

func TestBadInputGetsOneClearMessage(t *testing.T) {
	t.Parallel()
	locked := quick()
	locked.Password = "sesame"
	address := serve(t, "127.0.0.1:0", locked).Addr().String()
	// This port stays ours for the test, and answers as something else would.
	other, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = other.Close() }()
	go func() {
		for conn, err := other.Accept(); err == nil; conn, err = other.Accept() {
			_, _ = conn.Write([]byte("HTTP/1.1 400 Bad Request\r\n\r\n"))
			time.AfterFunc(time.Second, func() { _ = conn.Close() })
		}
	}()
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"", 1, "no terminal"},
		{"127.0.0.1:99999", 2, "from 1 to 65535"},
		{"--room den", 2, "needs a server's address"},
		{"--mode golf", 2, "classic, arena"},
		{"--theme neon", 2, "neon"},
		{"--bot genius", 2, "easy, normal, hard"},
		{"--stage 0", 2, "--stage must be from 1 to"},
		{"--stage 99", 2, "--stage must be from 1 to"},
		{"--stage 1 --daily", 2, "choose one"},
		{"--daily --lan", 2, "played alone"},
		{"--daily --mode trails", 2, "no --mode"},
		{"--ticks 5", 2, "--headless"},
		{"--headless --record /dev/null/x", 1, "/dev/null"},
		{"replay main.go --verify", 1, "not a Snakewire replay"},
		{"rooms --json " + address, 1, "password"},
		{"--headless " + other.Addr().String(), 1, other.Addr().String()},
	} {
		stdout, stderr, status := run(t, strings.Fields(c.args)...)
		assert.Equal(t, c.status, status, c.args)
		assert.Empty(t, stdout, c.args)
		assert.Contains(t, stderr, c.says)
		assert.LessOrEqual(t, strings.Count(stderr, "\n"), 2, stderr)
	}
	ada := play(t, other.Addr().String())
	ada.sees("Cannot connect")
	ada.press("\r")
	ada.sees("Play now")
}

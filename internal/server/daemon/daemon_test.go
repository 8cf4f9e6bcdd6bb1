package daemon_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/admin"
	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/server/daemon"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

// testTimeout only bounds a test that has already failed.
const testTimeout = 30 * time.Second

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A running daemon is also its own log.
type running struct {
	*daemon.Daemon
	t          *testing.T
	data, file string
	signals    chan os.Signal
	stopped    chan struct{}

	mu  sync.Mutex
	log bytes.Buffer
}

func (r *running) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *running) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

func start(t *testing.T, data, settings string) *running {
	t.Helper()
	return startOn(t, "127.0.0.1:0", data, settings)
}

func startOn(t *testing.T, address, data, settings string) *running {
	t.Helper()
	r := &running{t: t, data: data, file: filepath.Join(t.TempDir(), "s.toml"), signals: make(chan os.Signal, 4), stopped: make(chan struct{})}
	write(t, r.file, settings)
	var err error
	r.Daemon, err = daemon.Start(config.Sources{File: r.file, Flags: map[string]string{"listen": address, "data": data}}, r)
	require.NoError(t, err)
	go func() { r.Run(r.signals, nil); close(r.stopped) }()
	t.Cleanup(r.stop)
	return r
}

func (r *running) stop() {
	r.signals <- os.Interrupt
	r.signals <- os.Interrupt
	<-r.stopped
}

func write(t *testing.T, path, content string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func (r *running) dial(o client.Options) (*client.Client, error) {
	ctx, cancel := context.WithTimeout(r.t.Context(), testTimeout)
	defer cancel()
	o.Address = r.Server.Addr().String()
	c, err := client.Connect(ctx, o)
	if err == nil {
		r.t.Cleanup(c.Close)
	}
	return c, err
}

func (r *running) player(name string, key *tls.Certificate) *client.Client {
	c, err := r.dial(client.Options{Name: name, Certificate: key})
	require.NoError(r.t, err)
	return c
}

func (r *running) ask(verb admin.Verb, target string) admin.Reply {
	r.t.Helper()
	reply, err := admin.Send(r.data, admin.Request{Verb: verb, Target: target})
	require.NoError(r.t, err)
	return reply
}

func (r *running) get(path string) string {
	web := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	address := regexp.MustCompile(`serving metrics.*?(127\.0\.0\.1:\d+)`).FindStringSubmatch(r.logged())
	require.NotNil(r.t, address)
	response, err := web.Get("http://" + address[1] + path)
	require.NoError(r.t, err)
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return response.Status + "\n" + string(body)
}

func newKey(t *testing.T) *tls.Certificate {
	key, err := trust.Ephemeral()
	require.NoError(t, err)
	return &key
}

func await(t *testing.T, c *client.Client, what string, done func(player.View) bool) player.View {
	t.Helper()
	require.Eventually(t, func() bool { return done(c.View()) }, testTimeout, 5*time.Millisecond, what)
	return c.View()
}

func told(t *testing.T, c *client.Client, words string) {
	t.Helper()
	await(t, c, words, func(v player.View) bool {
		return slices.ContainsFunc(v.Notices, func(n player.Notice) bool { return strings.Contains(n.Text, words) })
	})
}

func ended(t *testing.T, c *client.Client) error {
	t.Helper()
	return await(t, c, "the end", func(v player.View) bool { return v.Status == player.Ended }).Err
}

// duel returns once two players have a round under way, which nobody will soon win.
func (r *running) duel(ada, bob *client.Client) {
	settings := lobby.DefaultSettings(game.Classic)
	settings.Period, settings.Rules.Wrap = 500*time.Millisecond, true
	for _, c := range []*client.Client{ada, bob} {
		c.Send(&player.Create{Room: "den", OrJoin: true, Settings: settings})
		c.Send(&player.Ready{Ready: true})
	}
	await(r.t, ada, "the round", func(v player.View) bool { return v.Link.Ticks > 8 })
}

func TestAResultIsAnnouncedShownAndKept(t *testing.T) {
	t.Parallel()
	r, key := start(t, t.TempDir(), ""), newKey(t)
	ada, bob := r.player("ada", key), r.player("bob", newKey(t))
	r.duel(ada, bob)
	bob.Send(&player.Leave{})
	told(t, ada, "Result saved: rating 1016 (+16), won 1 of 1")
	backup := filepath.Join(t.TempDir(), "scores.db")
	r.ask(admin.Backup, backup)
	_, err := admin.Send(r.data, admin.Request{Verb: admin.Backup, Target: backup})
	require.Error(t, err)
	r.stop()

	for _, data := range []string{r.data, filepath.Dir(backup)} {
		r = start(t, data, "")
		ada = r.player("renamed", key)
		ada.Send(&player.AskScores{})
		scores := await(t, ada, "the scores", func(v player.View) bool { return v.Scores != nil }).Scores
		require.Len(t, scores, 2)
		assert.True(t, scores[0].You)
		assert.EqualValues(t, 984, scores[1].Rating)
		assert.Equal(t, "bob", r.ask(admin.Scores, "").Scores[1].Name)
	}
}

func TestAdminCommandsWorkThroughALongPath(t *testing.T) {
	t.Parallel()
	r, key := start(t, filepath.Join(t.TempDir(), strings.Repeat("deep", 30)), ""), newKey(t)
	if info, err := os.Stat(filepath.Join(r.data, "admin")); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())
	}
	eve, twin := r.player("eve", key), r.player("eve", nil)
	_, err := admin.Send(r.data, admin.Request{Verb: admin.Ban, Target: "eve"})
	require.ErrorContains(t, err, "any of 2 players")
	r.ask(admin.Kick, r.ask(admin.Players, "").Players[1].Session)
	assert.ErrorContains(t, ended(t, twin), "kicked")

	_, err = admin.Send(r.data, admin.Request{Verb: admin.Announce, Text: "be \x1b[2Jkind"})
	require.NoError(t, err)
	told(t, eve, "be [2Jkind")
	r.ask(admin.Mute, "eve")
	told(t, eve, "muted")
	r.ask(admin.Ban, "EVE")
	assert.ErrorContains(t, ended(t, eve), "banned")
	r.ask(admin.Drain, "")
	<-r.stopped
	_, err = admin.Send(r.data, admin.Request{Verb: admin.Rooms})
	require.ErrorContains(t, err, "no server is running")

	r = start(t, r.data, "")
	_, err = r.dial(client.Options{Name: "angel", Certificate: key})
	require.ErrorContains(t, err, "banned")
	r.ask(admin.Unban, "eve")
	r.player("eve", key)
	bans := r.ask(admin.Bans, "").Bans
	require.Len(t, bans, 1)
	assert.True(t, bans[0].Mute)
}

func TestAReloadTakesAllOrNothing(t *testing.T) {
	t.Parallel()
	r := start(t, t.TempDir(), "motd = 'old'\npassword = 'one'")
	for broken, want := range map[string]string{"motd = 'new'\ntick = 1": "s.toml:2: ", "": "is empty"} {
		write(t, r.file, broken)
		_, err := r.Reload()
		require.ErrorContains(t, err, want)
	}
	_, err := r.dial(client.Options{})
	require.ErrorContains(t, err, "password")
	ada, err := r.dial(client.Options{Password: "one"})
	require.NoError(t, err)
	assert.Equal(t, "old", ada.View().Server.Greeting)

	box, err := os.ReadFile("../../../assets/maps/box.txt")
	require.NoError(t, err)
	write(t, filepath.Join(r.data, "maps", "mine.txt"), string(box))
	write(t, filepath.Join(r.data, "maps", "broken.txt"), "???")
	write(t, r.file, "motd = 'new'\nlan = true\nadvertise = 'a.example'\nlimits.ssh_sessions = 5\nlog.format = 'json'\n[[rooms]]\nname = 'home'\nmap = 'mine'")
	reply := r.ask(admin.Reload, "")
	assert.Contains(t, reply.Warning, "broken.txt:1:")
	assert.Equal(t, "reloaded the settings and the maps; these changes wait for a restart: limits.ssh_sessions, advertise, lan", reply.Done)
	assert.Equal(t, "new", r.player("bob", nil).View().Server.Greeting)
	assert.Equal(t, []admin.Room{{Name: "home", Mode: "classic", Map: "mine", Phase: "waiting", Seats: 4, Open: true}}, r.ask(admin.Rooms, "").Rooms)
	assert.Equal(t, player.Online, ada.View().Status)
	for _, want := range []string{"broken.txt:1:", "waits for a restart", `"msg":"reloaded"`} {
		assert.Contains(t, r.logged(), want)
	}
}

func TestDrainingWaitsForARoundUntilASecondSignal(t *testing.T) {
	t.Parallel()
	r := start(t, t.TempDir(), "metrics = '127.0.0.1:0'")
	ada, idle := r.player("ada", nil), r.player("idle", nil)
	r.duel(ada, r.player("bob", nil))
	assert.Equal(t, "200 OK\nok\n", r.get("/healthz"))
	assert.Regexp(t, `(?s)\nsnakewire_players 3\n.*\nsnakewire_seals_total [1-9]`, r.get("/metrics"))
	r.signals <- os.Interrupt
	assert.ErrorContains(t, ended(t, idle), "shutting down")
	told(t, ada, "last round")
	assert.Contains(t, r.get("/healthz"), "503")
	assert.NotEqual(t, player.Ended, ada.View().Status)
	r.signals <- os.Interrupt
	assert.ErrorContains(t, ended(t, ada), "shutting down")
}

func TestAServerPlaysWithoutItsDataFolder(t *testing.T) {
	t.Parallel()
	first := start(t, t.TempDir(), "")
	damaged := t.TempDir()
	write(t, filepath.Join(damaged, "scores.db"), "not a store")
	for data, warning := range map[string]string{
		first.data: "another server is using", filepath.Join(first.file, "in a file"): "cannot be written", damaged: "keeps no scores",
	} {
		r := start(t, data, "")
		ada := r.player("ada", newKey(t))
		ada.Send(&player.AskScores{})
		ada.Send(&player.Join{})
		await(t, ada, "play", func(v player.View) bool { return v.Link.Ticks > 0 && v.Scores != nil })
		assert.Contains(t, r.logged(), warning)
		r.stop()
	}
	assert.Len(t, first.ask(admin.Rooms, "").Rooms, 2, "the first server keeps its socket")
}

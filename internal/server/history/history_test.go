package history

import (
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/server/host/matchlog"
	"github.com/snakewire/snakewire/netproto"
)

var (
	noon  = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	quiet = slog.New(slog.DiscardHandler)
)

// play adds the nth match, of 90 ticks in three updates.
func play(t *testing.T, h *History, n int) {
	state, err := game.NewState(game.Position{Rules: game.DefaultRules(game.Arena), Map: game.DefaultMap()})
	require.NoError(t, err)
	referee := game.Referee{Rand: rand.New(rand.NewPCG(1, 2)), Notice: 2, Pause: 2}
	u := matchlog.Update{Match: matchlog.Match{ID: matchlog.NewID(noon, uint64(n)), Room: "den", Began: noon}, Start: state.Clone()}
	for frame := (game.Frame{Events: []game.Event{{Kind: game.PlayerJoins, Player: game.Player{Name: "ada"}}}}); state.Tick < 90; frame = (game.Frame{}) {
		referee.Step(state, &frame)
		sealed := netproto.Frame{Tick: state.Tick, Hash: state.Hash().Byte(), Frame: frame}
		u.Frames = append(u.Frames, matchlog.Frame{Frame: sealed, Period: 100 * time.Millisecond})
		if state.Tick%30 == 0 {
			u.Last = state.Tick == 90
			h.Add(u)
			u.Start, u.Frames = nil, nil
		}
	}
}

func TestTheOldestMakeWayAndTheRestPlay(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "final.snake"), nil, 0o600))
	for run := range 2 {
		h := Open(dir, 6*blockBytes, quiet)
		for n := range 4 {
			play(t, h, 4*run+n)
		}
		h.Close()
		rows, err := h.Latest(10)
		require.NoError(t, err)
		require.Len(t, rows, 3)
		assert.Equal(t, matchlog.NewID(noon, uint64(4*run+3)), rows[0].ID)
		r, err := replay.Open(rows[2].Replay)
		require.NoError(t, err)
		assert.Equal(t, 9*time.Second, r.Length)
		assert.False(t, r.CutShort)
	}
	Open(dir, 0, quiet).Close()
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, left, 1)
	assert.Equal(t, "final.snake", left[0].Name())
}

func TestVersionOneIsReadAndADamagedFileIsNamed(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "20300101-130000-00000001.json"), []byte(`{"version":1,"id`), 0o600))
	h := Open(dir, 1<<20, quiet)
	defer h.Close()
	rows, err := h.Latest(10)
	require.ErrorContains(t, err, "00000001.json is left out: it is damaged")
	assert.Equal(t, []Row{{Match: matchlog.Match{
		ID: "20300101-120000-0000002a", Began: noon, Ended: noon.Add(90 * time.Second), Room: "den", Mode: "classic", Map: "open", Finished: true,
		Players: []matchlog.Player{{Name: "ada", ID: "fdee430d40bd57deeac186cd9790033d", Place: 1, Won: true, Rounds: 3, Score: 12, Kills: 2, Longest: 15}},
	}}}, rows)
}

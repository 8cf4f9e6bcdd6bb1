package store

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func fresh(t *testing.T) string { return filepath.Join(t.TempDir(), "scores.db") }

// beats is the nth result. The players' keys are their names.
func beats(n int, winner, loser string) ledger.Result {
	at := noon.Add(time.Duration(n) * time.Minute)
	return ledger.Result{ID: ledger.NewResultID(at, 7), At: at, Entries: []ledger.Entry{
		{Player: ledger.IDOf(winner), Name: winner, Played: true, Won: true, Place: 1, Longest: 20},
		{Player: ledger.IDOf(loser), Name: loser, Played: true, Place: 2, Longest: 9},
	}}
}

func board(s *Store, n int, asker string) (lines []string) {
	for _, r := range s.Top(n, ledger.IDOf(asker)) {
		lines = append(lines, fmt.Sprintf("%d %s %d %d/%d %d", r.Rank, r.Name, r.Rating, r.Wins, r.Played, r.Longest))
	}
	return lines
}

func TestResultsCountOnceAndNamesTakeNothing(t *testing.T) {
	s := open(t, fresh(t))
	impostor := beats(2, "eve", "bob")
	impostor.Entries[0].Name = "ada"
	changes, err := s.Save(beats(1, "ada", "bob"), beats(1, "ada", "bob"), impostor)
	require.NoError(t, err)
	assert.Empty(t, changes[1])
	require.NoError(t, s.Apply(impostor))
	assert.Equal(t, []string{"1 ada 1016 1/1 20", "2 ada 1015 1/1 20", "3 bob 969 0/2 9"}, board(s, 10, ""))
	assert.Equal(t, []string{"1 ada 1016 1/1 20", "3 bob 969 0/2 9"}, board(s, 2, "bob"))
}

func TestAnOutboxGivesAnotherStoreTheSameBoardInAnyOrder(t *testing.T) {
	here, there := open(t, fresh(t)), open(t, fresh(t))
	outboxChanged := here.KeepOutbox()
	_, err := here.Save(beats(1, "ada", "bob"), beats(2, "bob", "cy"), beats(3, "cy", "ada"))
	require.NoError(t, err)
	<-outboxChanged
	items, err := here.Outbox(10)
	require.NoError(t, err)
	require.Len(t, items, 3)
	for _, item := range slices.Backward(slices.Repeat(items, 2)) {
		require.NoError(t, there.Apply(*item.Result))
	}
	assert.Equal(t, board(here, 10, ""), board(there, 10, ""))
	require.NoError(t, here.Sent(items[1].Number))
	left, err := here.Outbox(10)
	require.NoError(t, err)
	assert.Equal(t, items[2:], left)
}

func TestTheLaterBanStands(t *testing.T) {
	s := open(t, fresh(t))
	ban := ledger.Ban{Addresses: netip.MustParsePrefix("203.0.113.0/24"), At: noon}
	lifted := ledger.Ban{Addresses: ban.Addresses, At: noon.Add(time.Hour), Lifted: true}
	require.NoError(t, s.SaveBan(lifted))
	require.NoError(t, s.ApplyBan(ban))
	require.Error(t, s.ApplyBan(ledger.Ban{At: noon}))
	bans, err := s.Bans()
	require.NoError(t, err)
	assert.Equal(t, []ledger.Ban{lifted}, bans)
}

func formatOne(t *testing.T) []byte {
	packed, err := os.ReadFile("testdata/v1.db.gz")
	require.NoError(t, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	data, err := io.ReadAll(r)
	require.NoError(t, err)
	return data
}

func TestFormatOneOpens(t *testing.T) {
	path := fresh(t)
	require.NoError(t, os.WriteFile(path, formatOne(t), 0o600))
	s := open(t, path)
	require.NoError(t, s.Apply(beats(1, "ada", "bob")))
	assert.Equal(t, []string{"1 ada 1016 1/1 20", "2 bob 984 0/1 9"}, board(s, 10, ""))
	bans, err := s.Bans()
	require.NoError(t, err)
	assert.Equal(t, []ledger.Ban{{Player: ledger.IDOf("eve"), Name: "eve", Reason: "spam", At: noon}}, bans)
	items, err := s.Outbox(10)
	require.NoError(t, err)
	assert.Len(t, items, 2)
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	newer := fresh(t)
	s := open(t, newer)
	require.NoError(t, s.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("2")) }))
	var copied bytes.Buffer
	require.NoError(t, s.Backup(&copied))
	for name, data := range map[string][]byte{"newer": copied.Bytes(), "cut short": formatOne(t)[:8192], "text": bytes.Repeat([]byte("text"), 5000)} {
		path := fresh(t)
		require.NoError(t, os.WriteFile(path, data, 0o600))
		_, err := Open(path)
		assert.ErrorContains(t, err, path, name)
		after, _ := os.ReadFile(path)
		assert.True(t, bytes.Equal(data, after), name)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	s := open(t, fresh(t))
	_, err := s.Save(beats(0, "ada", "bob"))
	require.NoError(t, err)
	var crowd []ledger.Result
	for i := range 500 {
		crowd = append(crowd, beats(i+1, fmt.Sprint(i), "ada"))
	}
	s.db.MaxSize = 1 // the file cannot grow, as on a full disk
	_, err = s.Save(crowd...)
	require.Error(t, err)
	assert.Equal(t, []string{"1 ada 1016 1/1 20", "2 bob 984 0/1 9"}, board(s, 10, ""))
	s.db.MaxSize = 0
	_, err = s.Save(crowd...)
	require.NoError(t, err)
	assert.Len(t, s.Top(1000, ""), 502)
}

func TestKillingTheProcessLosesNothingThatWasSaved(t *testing.T) {
	if path := os.Getenv("STORE_TO_FILL"); path != "" {
		s := open(t, path)
		for range 10_000 {
			n := int(s.ranking.record(ledger.IDOf("ada")).Played) + 1
			_, err := s.Save(beats(n, "ada", fmt.Sprint(n)))
			require.NoError(t, err)
			fmt.Println(n)
		}
		return
	}
	path := fresh(t)
	for round := range 8 {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "STORE_TO_FILL="+path)
		out, err := child.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, child.Start())
		saved := 0
		for lines, n := bufio.NewScanner(out), 0; lines.Scan(); n++ {
			_, _ = fmt.Sscan(lines.Text(), &saved)
			if n == round {
				time.Sleep(time.Duration(round) * 170 * time.Microsecond) // to land in each part of a write
				require.NoError(t, child.Process.Kill())
			}
		}
		_ = child.Wait()
		require.Positive(t, saved)
		s := open(t, path)
		played := int(s.ranking.record(ledger.IDOf("ada")).Played)
		assert.GreaterOrEqual(t, played, saved)
		assert.Len(t, s.Top(100_000, ""), played+1, "no result is half there")
		require.NoError(t, s.Close())
	}
}

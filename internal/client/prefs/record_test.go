package prefs_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

func recordFixture(tb testing.TB) string {
	data, err := os.ReadFile("testdata/v1-record.toml")
	require.NoError(tb, err)
	return strings.ReplaceAll(string(data), "\r", "")
}

func TestARecordOfVersion1OpensAndIsSavedWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.toml")
	require.NoError(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(recordFixture(t), "\n", "\r\n")), 0o600))
	require.NoError(t, prefs.ChangeRecord(path, func(r *record.Record) {
		assert.Equal(t, record.Best{Result: stage.Result{Medal: stage.Silver, Value: 8.3, Unit: stage.Seconds}, Tries: 3}, r.Best(stage.Ladder()[0]))
		assert.Equal(t, record.Streak{Last: "2027-01-05", Days: 2, Longest: 9}, r.Streak)
		assert.Equal(t, "2 of 4", r.Recent[0].Rank())
	}))
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, recordFixture(t), string(saved))
}

func TestABrokenRecordIsNamedAndLeftAlone(t *testing.T) {
	for _, c := range [][3]string{
		{"version = 1", "version = 2", "record.toml:1: this file is of version 2"},
		{`"silver"`, `"tin"`, `record.toml:16: unknown medal "tin"`},
		{"8.3", "nan", "record.toml:17: value must be a number"},
	} {
		path, broken := filepath.Join(t.TempDir(), "record.toml"), strings.Replace(recordFixture(t), c[0], c[1], 1)
		require.NoError(t, os.WriteFile(path, []byte(broken), 0o600))
		assert.ErrorContains(t, prefs.ChangeRecord(path, func(*record.Record) {}), c[2])
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, broken, string(kept))
	}
}

// A record that grew without end would pass the limits of package tomlfile, and never open again.
func TestYearsOfDailyPlayStillOpen(t *testing.T) {
	const days = 1200
	path, result := filepath.Join(t.TempDir(), "record.toml"), stage.Result{Medal: stage.Gold, Value: 123.4, Unit: stage.Seconds}
	require.NoError(t, prefs.ChangeRecord(path, func(r *record.Record) {
		for n := range days {
			day := time.Date(2027, 1, 1+n, 0, 0, 0, 0, time.UTC)
			r.Tried(&stage.Stage{Kind: stage.Daily, ID: stage.Date(day)}, result, day)
			r.Tried(stage.All()[n%len(stage.All())], result, day)
		}
	}))
	r, err := prefs.LoadRecord(path)
	require.NoError(t, err)
	assert.Equal(t, days, r.Streak.Days)
	assert.Len(t, r.Dailies, 400)
	assert.Len(t, r.Recent, 50)
}

func FuzzRecord(f *testing.F) {
	f.Add([]byte(recordFixture(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, _ := prefs.ParseRecord("record.toml", data)
		today := stage.DailyAt(time.Unix(0, 0))
		r.Tried(today, stage.Result{}, time.Unix(0, 0))
		require.NotEmpty(t, r.Share(today, time.Unix(0, 0)))
		_, err := json.Marshal(r.Stages)
		require.NoError(t, err)
	})
}

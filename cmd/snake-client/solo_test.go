//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStatsJoinAStageToTheReleasedHistory(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	history, err := os.ReadFile("../../internal/client/prefs/testdata/v1-history.toml")
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(data, "snakewire"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(data, "snakewire", "history.toml"), history, 0o600))
	playing, printing := command(t, program, "--stage", "2"), command(t, program, "stats", "--json")
	playing.Env, printing.Env = append(playing.Env, "XDG_DATA_HOME="+data), append(printing.Env, "XDG_DATA_HOME="+data)

	ada := attach(t, playing)
	ada.sees("Eat 17 meals")
	ada.press("\rk")
	ada.sees("Try again")
	ada.press("\x03")
	ada.exit()

	out, err := printing.Output()
	require.NoError(t, err)
	var stats map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(out, &stats))
	assert.JSONEq(t, `[{"stage": 2, "name": "Breadcrumbs", "medal": "none", "value": 0, "unit": "meals", "tries": 1}]`, string(stats["stages"]))
	assert.JSONEq(t, `[{"mode": "arena", "map": "open", "tick_ms": 100, "level": "normal", "score": 61, "longest": 48, "wins": 2}]`, string(stats["bests"]))
	assert.JSONEq(t, `[]`, string(stats["dailies"]))
}

func TestABotPlaysAStageWithNoScreen(t *testing.T) {
	t.Parallel()
	recording := filepath.Join(t.TempDir(), "stage.snake")
	out, _, _ := run(t, "--stage", "2", "--headless", "--bot", "normal", "--json", "--record", recording)
	assert.Contains(t, out, `{"id":"breadcrumbs","name":"Breadcrumbs","medal":"gold",`)
	verdict, _, _ := run(t, "replay", recording, "--verify")
	assert.Contains(t, verdict, "every state hash matches")
}

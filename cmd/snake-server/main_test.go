package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_PROGRAM") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestExitStatusesAndFirstWords(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "good.toml"), []byte("name = 'Home'"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bad.toml"), []byte("\nbots = 99"), 0o600))
	program, err := os.Executable()
	require.NoError(t, err)
	for args, want := range map[string]struct {
		status int
		starts string
	}{
		"check good.toml":             {0, `good.toml: server "Home"`},
		"check bad.toml":              {1, "bad.toml:2: bots: "},
		"check absent.map":            {1, "absent.map: "},
		"--config bad.toml":           {1, "snake-server: bad.toml:2: bots: "},
		"--maps absent":               {1, "snake-server: cannot read the maps folder absent"},
		"--tick 1ms":                  {2, "snake-server: --tick: "},
		"--listen nowhere":            {2, "snake-server: --listen: "},
		"admin rooms":                 {1, "snake-server: no server is running"},
		"admin ban eve --for 7d":      {1, "snake-server: no server is running"},
		"admin ban eve --for forever": {1, "snake-server: no server is running"},
		"admin ban eve --for 0s":      {2, "snake-server: --for: "},
	} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			cmd := exec.CommandContext(t.Context(), program, append(strings.Fields(args), "--data", "data")...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "BE_THE_PROGRAM=1")
			out, _ := cmd.CombinedOutput()
			assert.Equal(t, want.status, cmd.ProcessState.ExitCode())
			assert.True(t, strings.HasPrefix(string(out), want.starts), string(out))
		})
	}
}

package userfile

import (
	"os"
	"os/user"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestResolveKnowsTheHomeFolder(t *testing.T) {
	home, folder := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	require.NoError(t, os.MkdirAll(filepath.Join(folder, "~", "data"), 0o700))
	for path, want := range map[string]string{
		"":              "",
		"~/maps":        filepath.Join(home, "maps"),
		"~/data":        filepath.Join(folder, "~", "data"),
		"maps":          filepath.Join(folder, "maps"),
		"maps/~":        filepath.Join(folder, "maps", "~"),
		"~no-such-user": filepath.Join(folder, "~no-such-user"),
		home:            home,
	} {
		assert.Equal(t, want, Resolve(folder, path), path)
	}
	assert.Equal(t, home, Resolve("", "~"))
	assert.Equal(t, "./maps", Resolve("", "./maps"))
	if me, err := user.Current(); err == nil {
		assert.Equal(t, filepath.Join(me.HomeDir, "maps"), Resolve("", "~"+me.Username+"/maps"))
	}
}

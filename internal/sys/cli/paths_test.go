package cli

import (
	"path/filepath"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyPathsHaveTheirTildeExpanded(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	var flags struct {
		Config string   `placeholder:"FILE"`
		Data   *string  `placeholder:"DIR"`
		Name   string   `placeholder:"TEXT"`
		Files  []string `arg:"" name:"file"`
	}
	ctx, err := kong.Must(&flags).Parse([]string{"--config=~/a", "--data=~", "--name=~", "~/b", "./c"})
	require.NoError(t, err)
	resolvePaths(ctx)
	assert.Equal(t, []string{filepath.Join(home, "a"), home, "~"}, []string{flags.Config, *flags.Data, flags.Name})
	assert.Equal(t, []string{filepath.Join(home, "b"), "./c"}, flags.Files)
}

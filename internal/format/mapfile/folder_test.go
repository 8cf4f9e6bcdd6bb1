package mapfile_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/format/mapfile"
)

func file(content string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(content)} }

func TestAFolderSkipsAndReportsBadMaps(t *testing.T) {
	folder := fstest.MapFS{
		"a.txt":    file(room),
		"b\a.txt":  file("name: b"),
		"c.map":    file("name: A\n" + room),
		"d":        file(room),
		"pipe.txt": {Mode: fs.ModeNamedPipe},
	}
	for _, ignored := range []string{".DS_Store", ".a.txt.swp", "a.txt~", "#a.txt#", "a.txt.BAK", "~$a.txt", "Thumbs.db", "old/e.txt"} {
		folder[ignored] = file("?")
	}
	maps, problems := mapfile.ReadDir(folder)
	require.Len(t, maps, 2)
	assert.Equal(t, []string{"a", "d"}, []string{maps[0].Name(), maps[1].Name()})
	require.Len(t, problems, 3)
	assert.ErrorContains(t, problems[0], `"b\a.txt":1: the file has no grid`)
	assert.ErrorContains(t, problems[1], `c.map:1: the name "A" is taken by "a.txt"`)
	assert.EqualError(t, problems[2], "pipe.txt: not a plain file")
}

func TestAFolderIsReadUpToItsLimit(t *testing.T) {
	folder := fstest.MapFS{}
	for i := range mapfile.MaxFiles + 5 {
		folder[fmt.Sprintf("%03d.txt", i)] = file(room)
	}
	maps, problems := mapfile.ReadDir(folder)
	assert.Len(t, maps, mapfile.MaxFiles)
	require.Len(t, problems, 1)
	assert.ErrorContains(t, problems[0], "200.txt: a folder may hold 200 maps and this one has 205")
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	_, err := mapfile.ReadFile(fstest.MapFS{}, "yard.txt")
	assert.EqualError(t, err, "yard.txt: file does not exist")

	_, problems := mapfile.ReadDir(os.DirFS(filepath.Join(t.TempDir(), "maps")))
	require.Len(t, problems, 1)
	assert.ErrorIs(t, problems[0], fs.ErrNotExist)
}

func TestAnEndlessFileIsRefused(t *testing.T) {
	_, err := mapfile.Read("noise", rand.NewChaCha8([32]byte{}))
	assert.ErrorContains(t, err, "too large")
}

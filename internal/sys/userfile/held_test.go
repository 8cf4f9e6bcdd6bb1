package userfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Only Windows minds, and .ci/checks/wine.sh runs this there.
func TestAFileThatAScannerHoldsIsReplacedAndRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	scan := func() {
		scanner, err := os.Open(path)
		require.NoError(t, err)
		time.AfterFunc(100*time.Millisecond, func() { _ = scanner.Close() })
	}
	require.NoError(t, Write(path, []byte("old")))
	scan()
	require.NoError(t, Write(path, []byte("new")))
	content, err := Read(path, 10)
	require.NoError(t, err)
	require.Equal(t, "new", string(content))
	scan()
	require.NoError(t, Remove(path))
	require.NoFileExists(t, path)
}

package userfile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAFileThatAScannerHoldsIsReplacedAndRemoved(t *testing.T) {
	path := filepath.Join(os.TempDir(), rand.Text()) // Wine 8 cannot clean up a t.TempDir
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

package userfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDirsFollowTheEnvironmentAndCreateNothing(t *testing.T) {
	for name, dir := range map[string]func() string{
		"XDG_CONFIG_HOME": ConfigDir, "XDG_DATA_HOME": DataDir, "XDG_STATE_HOME": StateDir,
	} {
		home := t.TempDir()
		t.Setenv(name, home)
		assert.Equal(t, filepath.Join(home, "snakewire"), dir())
		assert.NoDirExists(t, dir())
	}
}

func TestWriteMakesFoldersAndLeavesOnePrivateFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "file")
	require.NoError(t, Write(path, []byte("the old, longer content")))
	require.NoError(t, Write(path, []byte("new")))

	data, err := Read(path, 3)
	require.NoError(t, err)
	assert.Equal(t, "new", string(data))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, entries, 1)
	if runtime.GOOS != "windows" {
		info, err := entries[0].Info()
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o600), info.Mode())
	}
}

func TestWriteKeepsALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	require.NoError(t, Write(target, []byte("old")))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	require.NoError(t, Write(link, []byte("new")))
	data, err := Read(target, 10)
	require.NoError(t, err)
	assert.Equal(t, "new", string(data))
}

func TestErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	_, err := Read(path, 3)
	assert.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, Write(path, []byte("four")))
	_, err = Read(path, 3)
	assert.ErrorIs(t, err, ErrTooLarge)
	assert.EqualError(t, err, path+": file is too large: the limit is 3 bytes")

	assert.ErrorContains(t, Write(filepath.Join(path, "below"), nil), "cannot save "+path)
	assert.EqualError(t, Write(dir, nil), "cannot save "+dir+": it is not a regular file")
}

func TestLockLosesNoChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			unlock, err := Lock(path)
			if assert.NoError(t, err) {
				defer unlock()
				data, _ := Read(path, 10)
				assert.NoError(t, Write(path, append(data, 'x')))
			}
		})
	}
	writers.Wait()
	data, err := Read(path, 10)
	require.NoError(t, err)
	assert.Len(t, data, 8)
}

func TestLockGivesUpOnAStoppedHolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "file")
		unlock, err := Lock(path)
		require.NoError(t, err)
		defer unlock()
		_, err = Lock(path)
		assert.ErrorContains(t, err, "another program keeps it locked")
	})
}

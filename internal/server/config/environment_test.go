package config

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASecretComesFromAFileHoweverItIsSaved(t *testing.T) {
	file := filepath.Join(t.TempDir(), "secret")
	load := func(content string, more ...string) (Config, error) {
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		return Load(Sources{Environment: append(more, "SNAKEWIRE_SERVER_PASSWORD_FILE="+file)})
	}
	for _, content := range []string{"a b", "a b\n", "\ufeffa b \r\n\r\n", "\xff\xfea\x00 \x00b\x00\r\x00\n\x00"} {
		c, err := load(content)
		require.NoError(t, err)
		assert.Equal(t, "a b", c.host.Password, "%q", content)
	}
	for _, content := range []string{"", "\n", "a\nb"} {
		_, err := load(content)
		assert.EqualError(t, err, "SNAKEWIRE_SERVER_PASSWORD_FILE: "+file+" must hold the value, on one line")
	}
	_, err := load("a", "SNAKEWIRE_SERVER_PASSWORD=b")
	assert.ErrorContains(t, err, "both SNAKEWIRE_SERVER_PASSWORD and SNAKEWIRE_SERVER_PASSWORD_FILE are set")
	_, err = Load(Sources{Environment: []string{"SNAKEWIRE_SERVER_NATS_FILE=" + file + ".absent"}})
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestAPathMayStartAtTheHomeFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	c, err := build([]byte("maps = '~/maps'\nnats_ca = 'ca.pem'"), Sources{File: "etc/server.toml", Environment: []string{"SNAKEWIRE_SERVER_DATA=~"}})
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(home, "maps"), home, filepath.Join("etc", "ca.pem")}, []string{c.Maps, c.Data, c.Fleet.CA})
}

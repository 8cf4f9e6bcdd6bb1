package config

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

func TestPlayersAreNamedByIDOrSSHKey(t *testing.T) {
	public := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public().(ed25519.PublicKey)
	key, err := ssh.NewPublicKey(public)
	require.NoError(t, err)
	ada, bob := ledger.IDOf("ada"), ledger.IDOf(string(public))
	line := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
	file := fmt.Sprintf("allowed_keys = [\r\n' %s Ada, the chair',\r\n'%s bob@home',\r\n]", strings.ToUpper(string(ada)), line)
	c, err := build([]byte(file), Sources{Environment: []string{fmt.Sprintf("SNAKEWIRE_SERVER_MODERATORS=%s, %s,", ada, bob)}})
	require.NoError(t, err)
	assert.Equal(t, map[ledger.PlayerID]bool{ada: true, bob: true}, c.host.Allowed)
	assert.Equal(t, c.host.Allowed, c.host.Moderators)

	for list, want := range map[string]string{
		"['ada']": `"ada" is neither`, "['" + string(ada[:8]) + "']": "is neither", "[1]": "in quotes", "['']": "is empty",
		fmt.Sprintf("['%s %s']", ada, bob): "quotes of its own", fmt.Sprintf("['%s, %s']", ada, bob): "quotes of its own",
		fmt.Sprintf("['%s ada, %s bob']", ada, bob): "quotes of its own", fmt.Sprintf("['%s ada %s']", ada, line): "quotes of its own",
	} {
		_, err := build([]byte("\nmoderators = "+list), Sources{File: "s.toml"})
		assert.ErrorContains(t, err, "s.toml:2: moderators: ")
		assert.ErrorContains(t, err, want)
	}
}

func TestAListOfKeysMayHaveOneToALine(t *testing.T) {
	ada, bob := ledger.IDOf("ada"), ledger.IDOf("bob")
	lines := fmt.Sprintf("# the club\r\n%s Ada, the chair\r\n\r\nBob: %s,\r\n# %s has left\r\n", ada, bob, ledger.IDOf("cy"))
	file := filepath.Join(t.TempDir(), "members")
	from := Sources{Environment: []string{"SNAKEWIRE_SERVER_ALLOWED_KEYS_FILE=" + file}}
	require.NoError(t, os.WriteFile(file, []byte("\ufeff"+lines), 0o600))
	c, err := build([]byte("moderators = '''"+lines+"'''"), from)
	require.NoError(t, err)
	assert.Equal(t, map[ledger.PlayerID]bool{ada: true, bob: true}, c.host.Allowed)
	assert.Equal(t, c.host.Allowed, c.host.Moderators)

	require.NoError(t, os.WriteFile(file, []byte("# nobody\n"), 0o600))
	_, err = build(nil, from)
	assert.ErrorContains(t, err, "is empty", "since an empty list lets everyone in")
}

func TestTheDataFolderIsFoundInABrokenFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "s.toml")
	for _, mistake := range []string{"tick = 100ms", "nmae = 'x'", "[log", `motd = "open`} {
		require.NoError(t, os.WriteFile(file, []byte("\ufeff"+mistake+"\r\n Data = 'here' # beside\r\n"), 0o600))
		folder, err := DataFolder(Sources{File: file, Environment: []string{"SNAKEWIRE_SERVER_BOTS=many"}})
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(filepath.Dir(file), "here"), folder)
	}
	require.NoError(t, os.WriteFile(file, []byte("\ndata = here"), 0o600))
	_, err := DataFolder(Sources{File: file})
	assert.ErrorContains(t, err, "s.toml:2: ")
}

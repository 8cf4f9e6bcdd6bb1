package trust

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const office = "snake.example:7777"

func TestAChangedKeyIsRefusedUntilAccepted(t *testing.T) {
	for name, dir := range map[string]string{"writable": t.TempDir(), "read-only": unwritable(t)} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(dir, "known_servers")
			known := OpenKnownServers(path)
			require.NoError(t, known.Check(office, Fingerprint{1}))
			require.NoError(t, known.Check(office, Fingerprint{1}))
			require.NoError(t, known.Check("snake.example:7778", Fingerprint{3}))

			err := known.Check("Snake.Example:7777", Fingerprint{2})
			assert.Equal(t, &ChangedError{office, Fingerprint{1}, Fingerprint{2}, path, known}, err)
			assert.ErrorContains(t, err, "delete the line for "+office+" from "+path)

			require.NoError(t, known.Accept(office, Fingerprint{2}))
			assert.NoError(t, known.Check(office, Fingerprint{2}))
			assert.Error(t, known.Check(office, Fingerprint{1}))
		})
	}
}

func TestVersion1KnownServersOpenAsEditorsSaveThem(t *testing.T) {
	clean := read(t, "testdata/v1-known-servers.txt")
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	f, ok := parseFingerprint(fixtureFingerprint)
	require.True(t, ok)
	for _, content := range []string{
		clean, string(wide), strings.TrimSpace(clean),
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.NewReplacer(" ", "\t", "\n", " \n\n  ").Replace(clean),
	} {
		known := OpenKnownServers(write(t, t.TempDir(), "known", content))
		require.NoError(t, known.Check("new:1", Fingerprint{1}))
		for _, address := range []string{office, "[fe80::1%eth0]:7777"} {
			assert.ErrorContains(t, known.Check(address, Fingerprint{1}), "has changed")
			assert.NoError(t, known.Check(address, f))
		}
	}
}

func TestADamagedLineStopsOnlyItsServerAndIsKept(t *testing.T) {
	content := "# mine\n" + office + " SHA256:cut\n"
	path := write(t, t.TempDir(), "known", content)
	known := OpenKnownServers(path)
	assert.ErrorContains(t, known.Check(office, Fingerprint{1}), path+":2: the fingerprint")
	assert.NoError(t, known.Check("other:1", Fingerprint{1}))
	assert.Equal(t, content+"other:1 "+Fingerprint{1}.String()+"\n", read(t, path))
}

func TestKnownServersOfANewerReleaseAreLeftAlone(t *testing.T) {
	const content = "snakewire known-servers 2\n"
	path := write(t, t.TempDir(), "known", content)
	assert.ErrorIs(t, OpenKnownServers(path).Check(office, Fingerprint{1}), errNewerFormat)
	assert.ErrorIs(t, OpenKnownServers(path).Accept(office, Fingerprint{1}), errNewerFormat)
	assert.Equal(t, content, read(t, path))
}

func TestClientsThatShareTheFileAgree(t *testing.T) {
	path := filepath.Join(t.TempDir(), "known")
	var clients sync.WaitGroup
	var passed atomic.Int32
	for i := range byte(8) {
		clients.Go(func() {
			known := OpenKnownServers(path)
			if known.Check(office, Fingerprint{i}) == nil {
				passed.Add(1)
			}
			assert.NoError(t, known.Check(fmt.Sprint("host:", i), Fingerprint{i}))
		})
	}
	clients.Wait()
	assert.EqualValues(t, 1, passed.Load(), "only one key can be the first")
	assert.Equal(t, 9, strings.Count(read(t, path), fingerprintPrefix))
}

func FuzzKnownServers(f *testing.F) {
	f.Add(read(f, "testdata/v1-known-servers.txt"), office)
	f.Add("a\nb c d", "[fe80::1%Ethernet 2]:7777\nevil")
	f.Fuzz(func(t *testing.T, content, address string) {
		address, err := entryAddress(address)
		if err != nil {
			return
		}
		found, err := new(KnownServers).match(withEntry(content, address, Fingerprint{7}), address, Fingerprint{7})
		require.True(t, found)
		require.NoError(t, err)
	})
}

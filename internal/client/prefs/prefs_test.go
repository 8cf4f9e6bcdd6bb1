package prefs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
)

var mine = prefs.Settings{
	Name: "Åsa", Colour: 3, Theme: "light", Bell: true, ReducedMotion: true, NoMouse: true,
	Keys: keymap.Bindings{"up": {"up", "i"}, keymap.Pause: {"space"}},
}

func read(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func write(t *testing.T, content string) (path string) {
	path = filepath.Join(t.TempDir(), "file.toml")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	clean := read(t, "testdata/v1-settings.toml")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	latin, _ := charmap.Windows1252.NewEncoder().String(clean)
	for name, content := range map[string]string{
		"clean": clean, "UTF-16": utf16, "Windows-1252": latin,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"smart quotes": strings.NewReplacer(`"light"`, "“light”", " = ", "\u00a0= ").Replace(clean),
		"other words":  strings.NewReplacer("colour = 3", `Color = "3"`, "bell = true", `bell = "yes"`, "d_m", "d-m", `"i"`, `"I"`, "[keys]", "[Keys]").Replace(clean),
		"no version":   strings.Replace(clean, "version = 1", "", 1),
	} {
		got, err := prefs.LoadSettings(write(t, content))
		require.NoError(t, err, name)
		assert.Equal(t, mine, got, name)
	}
}

func TestABrokenFileIsNamedWithItsLineAndLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		"\nname = ada":                     `:2: expected value but found "ada" instead; text needs quotes`,
		"bell = true\nnmae = \"x\"":        `:2: there is no setting "nmae"`,
		"\n\nbell = 7":                     ":3: bell must be true or false",
		"colour = 33":                      ":1: colour must be a number from 1 to 32",
		"future = 1\nversion = 2":          ":2: this file is of version 2",
		"keys = 3":                         ":1: keys must be a table",
		"[keys]\njump = \"x\"":             `:2: there is no action "jump"`,
		"[keys]\nup = [\"banana\"]":        `:2: "banana" is not a key`,
		"[keys]\nup = \"x\"\n\ndown = 'X'": ":4: up and down have a key in common",
	} {
		path := write(t, content)
		got, err := prefs.LoadSettings(path)
		require.ErrorContains(t, err, path+want)
		assert.Zero(t, got)
		require.ErrorContains(t, prefs.ChangeSettings(path, func(s *prefs.Settings) { s.Bell = true }), want)
		assert.Equal(t, content, read(t, path))
	}
}

func TestSavingTouchesOnlyWhatChanged(t *testing.T) {
	before := read(t, "testdata/v1-settings.toml")
	path := write(t, before)
	require.NoError(t, prefs.ChangeSettings(path, func(s *prefs.Settings) { s.Colour = 7 }))
	assert.Equal(t, strings.Replace(before, "3 # orange", "7 # orange", 1), read(t, path))
}

func TestSavedSettingsReadBack(t *testing.T) {
	odd := mine
	odd.Name = `"#\ 日本 👩‍👩‍👧`
	for _, before := range []string{"", "bell = false", "[keys]", "keys = { up = \"u\" }", "[keys]\nup = [\n\"u\",\n]"} {
		path := write(t, before)
		require.NoError(t, prefs.ChangeSettings(path, func(s *prefs.Settings) { *s = odd }))
		got, err := prefs.LoadSettings(path)
		require.NoError(t, err)
		assert.Equal(t, odd, got)
		if strings.Contains(before, `"u"`) {
			assert.Equal(t, before, read(t, path+".old"))
		}
	}
}

func TestAHomeThatCannotBeWrittenGivesTheDefaults(t *testing.T) {
	path := filepath.Join(write(t, "a file where a folder should be"), "settings.toml")
	settings, err := prefs.LoadSettings(path)
	require.NoError(t, err)
	assert.Zero(t, settings)
	require.ErrorContains(t, prefs.ChangeSettings(path, func(*prefs.Settings) {}), "cannot save")
}

func TestHistoryOfVersion1(t *testing.T) {
	path := write(t, read(t, "testdata/v1-history.toml"))
	kind := prefs.NewHistory().Offline.Kind
	require.NoError(t, prefs.ChangeHistory(path, func(h *prefs.History) {
		h.Played(prefs.Best{Kind: kind, Score: 70, Longest: 5, Wins: 1})
		h.Visited("192.0.2.7:7000")
	}))
	h, err := prefs.LoadHistory(path)
	require.NoError(t, err)
	assert.Equal(t, []string{"192.0.2.7:7000", "example.org"}, h.Servers)
	assert.Equal(t, []prefs.Best{{Kind: kind, Score: 70, Longest: 48, Wins: 3}}, h.Bests)
	assert.Equal(t, lobby.Settings{
		Rules: game.Rules{Mode: game.Royale, Rounds: 5, Teams: 2, Wrap: true, Hunger: true, Pickups: true, Food: game.PlentyFood, TimeLimit: 750},
		Map:   "forts", Seats: game.MaxSeats, Period: 80 * time.Millisecond, Fill: 8, FillLevel: bots.Hard,
	}, h.Offline.Settings())
}

func TestABrokenHistoryIsLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		"[offline]\nmode = \"golf\"": `:2: unknown mode "golf"`,
		"\n[offline]\ntick_ms = 0":   ":2: the tick is 0s",
		"\nservers = 3":              ":2: ",
	} {
		path := write(t, content)
		h, err := prefs.LoadHistory(path)
		require.ErrorContains(t, err, want)
		assert.Equal(t, prefs.NewHistory(), h)
		require.Error(t, prefs.ChangeHistory(path, func(*prefs.History) {}))
		assert.Equal(t, content, read(t, path))
	}
}

func TestOnlyTheLatestServersAreKept(t *testing.T) {
	var h prefs.History
	for i := range 20 {
		h.Visited(fmt.Sprint(i))
	}
	assert.Equal(t, strings.Fields("19 18 17 16 15 14 13 12"), h.Servers)
}

func FuzzParse(f *testing.F) {
	f.Add(read(f, "testdata/v1-settings.toml"))
	f.Add(read(f, "testdata/v1-history.toml"))
	f.Fuzz(func(t *testing.T, content string) {
		_, settingsErr := prefs.ParseSettings("f", []byte(content))
		h, historyErr := prefs.ParseHistory("f", []byte(content))
		require.NoError(t, h.Offline.Settings().Check())
		for _, err := range []error{settingsErr, historyErr} {
			if fault := new(text.FileError); err != nil {
				require.ErrorAs(t, err, &fault)
				require.Positive(t, fault.Line)
			}
		}
	})
}

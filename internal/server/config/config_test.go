package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
)

// described returns what a file comes to, or the error.
func described(source string, from Sources) (string, error) {
	from.File = "s.toml"
	c, err := build([]byte(source), from)
	if err != nil {
		return "", err
	}
	o, err := c.Host(assets.Maps())
	return c.Describe(o), err
}

func describe(t *testing.T, source string) string {
	t.Helper()
	description, err := described(source, Sources{})
	require.NoError(t, err)
	return description
}

func TestVersionOneLoads(t *testing.T) {
	c, err := Load(Sources{File: "testdata/v1.toml"})
	require.NoError(t, err)
	o, err := c.Host(assets.Maps())
	require.NoError(t, err)
	assert.Equal(t, "Grüße, and welcome!", o.Greeting)
	assert.Equal(t, "sesame", o.Password)
	assert.Equal(t, 500, o.Limits.Players)
	require.Len(t, o.OpenRooms, 2)
	assert.Equal(t, 120*time.Millisecond, o.OpenRooms[0].Settings.Period)
	last := o.OpenRooms[1].Rotation[1]
	assert.Equal(t, "pillars", last.Map)
	assert.Equal(t, game.Rules{Mode: game.Arena, Rounds: 3, TimeLimit: 2250}, last.Rules)
}

func TestTheExampleShowsEverySettingWithItsDefault(t *testing.T) {
	assert.Equal(t, describe(t, ""), describe(t, regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(Example, "$1")))
	for _, s := range new(Config).settings() {
		assert.Contains(t, Example, "\n#"+s.key[strings.LastIndex(s.key, ".")+1:]+" = ")
	}
	rooms := Example[strings.Index(Example, "# [[rooms]]"):]
	assert.Contains(t, describe(t, regexp.MustCompile(`(?m)^# ?`).ReplaceAllString(rooms, "")), `room "league"`)
}

func TestAFileAsPeopleSaveItLoadsTheSame(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.toml")
	require.NoError(t, err)
	clean := strings.ReplaceAll(string(data), "\r\n", "\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	ansi, _ := charmap.Windows1252.NewEncoder().String(clean)
	for _, source := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", " \r\n"), utf16, ansi, strings.ReplaceAll(clean, " = ", "\u00a0=\u00a0"),
		strings.NewReplacer("bot_level", "Bot-Level", `"3m"`, `"3 M"`, "= 500", `= "500"`, `"brisk"`, `"Brisk"`).Replace(clean),
	} {
		assert.Equal(t, describe(t, clean), describe(t, source))
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	const room = "[[rooms]]\nname = 'a'\n"
	for source, want := range map[string]string{
		"# tik = 1\n\ntik = '80ms'":                        `3: there is no setting "tik" at the top`,
		"[log]\ntick = '80ms'":                             `2: there is no setting "tick" under [log]`,
		"motd = '''\ntick = 1\n'''\ntick = 80":             `4: tick: "80" must be a number with a unit`,
		"\ntick = 80ms":                                    `2: expected a top-level item`,
		"bots = 2\n[limits]\nbots = -1":                    `3: bots: "-1" must be a whole number from 1`,
		"limits.rooms = 1\nlimits.chat = [1]":              `2: chat: it must be one value`,
		"password = 1_000":                                 `1: password: it must be text in quotes`,
		"name = “mine”":                                    `1: the quotes here are curly`,
		"name = '" + strings.Repeat("long ", 6) + "'":      `1: name: it is too long`,
		"motd = '" + strings.Repeat("x", 401) + "'":        `1: motd: it is too long`,
		`maps = "C:\new"`:                                  `1: maps: "C:\new" holds a control character`,
		"lan = true\nLAN = false":                          `1: lan is also set as LAN`,
		"\nversion = 2\nfuture = 1":                        `2: the config is version 2`,
		"listen = '7777'":                                  `1: listen: "7777" must be HOST:PORT`,
		"[rooms]\nname = 'a'":                              `1: each of these needs a heading in double brackets`,
		room + "seats = 4\n[[rooms]]\nname='b'\nseats = 1": `6: seats: "1" must be`,
		room + room:                                        `3: there is a room called "a" already`,
		room + "[[rooms]]\nseats = 4":                      `3: this room needs a name`,
		room + "[[rooms.rotation]]\n\nmap = 'moon'":        `5: there is no map "moon"`,
		room + "[[rooms.rotation]]\nmode = 'arena'":        `3: an arena in a rotation needs a time_limit`,
		room + "time_limit = '2h'":                         `3: time_limit is 2 hours; with this tick the most is 1 hour`,
	} {
		_, err := described(source, Sources{})
		assert.ErrorContains(t, err, "s.toml:"+want)
	}
}

func TestFlagsWinOverTheEnvironmentAndThatOverTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.toml")
	require.NoError(t, os.WriteFile(path, []byte("name='file'\nmotd='file'\ntick='50ms'\nmaps='mine'\n[[rooms]]\nname='a'"), 0o600))
	c, err := Load(Sources{
		File: path, Flags: map[string]string{"tick": "70ms"},
		Environment: []string{"SNAKEWIRE_SERVER_NAME=env", "SNAKEWIRE_SERVER_TICK=60ms", "SNAKEWIRE_SERVER_LIMITS_ROOMS=9", "SNAKEWIRE_SERVER_TIK=1"},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"file", "env"}, []string{c.host.Greeting, c.host.Name})
	assert.Equal(t, 70*time.Millisecond, c.host.OpenRooms[0].Settings.Period)
	assert.Equal(t, 9, c.host.Limits.Rooms)
	assert.Equal(t, filepath.Join(filepath.Dir(path), "mine"), c.Maps)
	assert.Len(t, c.Warnings, 1)

	_, err = Load(Sources{Environment: []string{"SNAKEWIRE_SERVER_BOTS=many"}})
	assert.ErrorContains(t, err, "SNAKEWIRE_SERVER_BOTS: ")
	_, err = Load(Sources{Flags: map[string]string{"log.level": "loud"}})
	assert.ErrorAs(t, err, new(FlagError))
	assert.ErrorContains(t, err, "--log-level: ")
}

func FuzzConfig(f *testing.F) {
	sample, _ := os.ReadFile("testdata/v1.toml")
	f.Add(string(sample))
	f.Add("rooms = [{name = 'a', rotation = [{map = 1}]}]")
	f.Add(`moderators = ["0123456789abcdef0123456789abcdef ada\n# note\nssh-ed25519 AAAA bob"]`)
	located := regexp.MustCompile(`^s\.toml:\d+: [^\n\x1b]+$`)
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := described(source, Sources{}); err != nil {
			assert.Regexp(t, located, err.Error())
		}
	})
}

func TestARoomHasMercyUnlessToldOtherwiseAndItsRotationFollows(t *testing.T) {
	assert.NotContains(t, describe(t, "[[rooms]]\nname = 'den'"), "mercy")
	got := describe(t, "[[rooms]]\nname = 'den'\nmercy = false\nlevel = true\n[[rooms.rotation]]\n[[rooms.rotation]]\nmercy = true")
	assert.Regexp(t, `room "den": .*3, no mercy, level\n.*then .*3, no mercy, level\n.*then .*3, level\n`, got)
}

func TestACupHasDefaultsOfItsOwnAndNoRotation(t *testing.T) {
	assert.Contains(t, describe(t, "[[rooms]]\nname = 'den'\ncup = 5"), "a cup of 5, maps to suit the crowd, first to 2")
	assert.Contains(t, describe(t, "[[rooms]]\nname = 'den'\nrounds = 3\nmap = 'open'\ncup = 4"), "a cup of 4, first to 3")
	for file, says := range map[string]string{"cup = 21": "from 0 to 20", "cup = 5\n[[rooms.rotation]]": "not both", "[[rooms.rotation]]\ncup = 5": "not both"} {
		_, err := build([]byte("[[rooms]]\nname = 'den'\n"+file), Sources{File: "server.toml"})
		assert.ErrorContains(t, err, says)
	}
}

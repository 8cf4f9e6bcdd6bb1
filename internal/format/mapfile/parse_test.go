package mapfile_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/mapfile"
	"github.com/snakewire/snakewire/internal/format/text"
)

const room = "########\n#......#\n#......#\n#......#\n########\n"

func parse(t *testing.T, content string) *game.Map {
	t.Helper()
	m, err := mapfile.Parse("yard.txt", []byte(content))
	require.NoError(t, err)
	return m
}

// draw gives a map's grid in plain marks.
func draw(m *game.Map) string {
	l := m.Layout()
	grid := []byte(strings.Repeat(strings.Repeat(".", l.Width)+"\n", l.Height))
	mark := func(b byte, points []game.Point) {
		for _, p := range points {
			grid[int(p.Y)*(l.Width+1)+int(p.X)] = b
		}
	}
	mark('#', l.Walls)
	mark('@', l.Spawns)
	for i, pair := range l.Portals {
		mark('A'+byte(i), pair[:])
	}
	return string(grid)
}

func version1(t testing.TB) string {
	data, err := os.ReadFile("testdata/version1.txt")
	require.NoError(t, err)
	return text.DecodeFile(data)
}

func TestVersion1(t *testing.T) {
	m := parse(t, version1(t))
	assert.Equal(t, "####..####\n#@.A....@#\n#....B....\n#..B..A.@#\n##########\n", draw(m))
	assert.Equal(t, `map "Old yard", 10×5, up to 2 players, 23 walls, 3 spawns, 2 portal pairs`, mapfile.Describe(m))
}

func TestABareGridTakesItsFilesName(t *testing.T) {
	for file, want := range map[string]string{
		"yard": "yard", "maps/yard.map": "yard", `C:\maps\Двор 2.txt`: "Двор 2", "a.b/v1.2.txt": "v1.2", "\x1byard.txt": "yard",
	} {
		m, err := mapfile.Parse(file, []byte(room))
		require.NoError(t, err)
		assert.Equal(t, want, m.Name())
		assert.Equal(t, room, draw(m))
	}
}

func TestHoweverItIsSavedItReadsTheSame(t *testing.T) {
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) func(string) string {
		return func(s string) string {
			encoded, err := unicode.UTF16(order, bom).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
			require.NoError(t, err)
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"trailing spaces": strings.NewReplacer("\n", strings.Repeat(" ", 200)+"\t\n").Replace,
		"block walls":     strings.NewReplacer("#", "█").Replace,
		"a BOM":           func(s string) string { return "\ufeff" + s },
		"blank lines":     func(s string) string { return "\n   \n" + s + "\n \t\n\n" },
		"no last newline": strings.TrimSpace,
		"UTF-16 LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16 unmarked": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		for _, clean := range []string{room, version1(t), "#    #\n\n  @\n#  #  #\n"} {
			assert.Equal(t, parse(t, clean).Layout(), parse(t, save(clean)).Layout(), name)
		}
	}
}

func TestTheGridIsWhatAnEditorShows(t *testing.T) {
	assert.Equal(t, "..#...\n......\n#....#\n##....\n", draw(parse(t, "  #\n\n#    #\n##")))
}

func TestHeadersAsPeopleTypeThem(t *testing.T) {
	m := parse(t, "  Name : \"A: B\"\n\nFORMAT:1.0\nplayers:\t2\ndescription: one\ndescription: two #@\n"+room)
	assert.Equal(t, "A: B", m.Name())
	assert.Equal(t, 2, m.Layout().Players)
}

func TestTheLargestMap(t *testing.T) {
	m := parse(t, strings.Repeat(strings.Repeat(".", game.MaxSide)+"\n", game.MaxSide))
	assert.Equal(t, game.MaxSeats, m.Capacity())
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "1: the file has no grid",
		"name: x\n":                           "1: the file has no grid",
		"\nname: x\n\n....\n..?.":             "5: unknown mark '?' in column 3",
		"....\n.\x1b..":                       `2: unknown mark '\x1b' in column 2`,
		"....\n.\t.":                          "2: a tab in column 2",
		"....\n..z.\n.a..":                    "2: portal z in column 3 is unpaired",
		"a...\n..A.\n.a..":                    "3: portal a in column 2 is a third end",
		"1...\n..1.":                          "2: spawn 1 in column 3 is marked twice",
		"My cave\n" + room:                    `1: portal a in column 5 is unpaired`,
		"# My cave\n" + room:                  `"description: …"`,
		"name: x\n\n.....#.\n.....#@":         "4: the spawn in column 7 is unreachable",
		"###\n###":                            "1: the map has no floor",
		"\n###\n#.#\n###":                     "2: the map has too little floor",
		"name: x\n.........":                  "2: the map is 9×1",
		"..\n" + strings.Repeat(".", 129):     "2: the row has 129 columns; the most is 128",
		strings.Repeat("..\n", 130):           "129: the map has 130 rows; the most is 128",
		strings.Repeat("@@@@@@@@\n", 9):       "9: the spawn in column 1 is one too many",
		"..\n" + strings.Repeat(" ", 256<<10): "2: the file is too large",
		"name: x\nspeed: 3\n" + room:          `2: unknown key "speed"`,
		"speed: 3\nversion: 2\n" + room:       "2: the format is version 2, newer",
		"version: one\n" + room:               `1: the version is "one"`,
		"players: 33\n" + room:                `1: players is "33"`,
		"players: 2-4\n" + room:               `1: players is "2-4"`,
		"name: a\nName: b\n" + room:           "2: name is already given on line 1",
		"name: \u200b\n" + room:               "1: the name is empty",
		room + "name: x":                      `6: "key: value" lines go above the grid`,
	} {
		_, err := mapfile.Parse("yard.txt", []byte(content))
		var typed *text.FileError
		require.ErrorAs(t, err, &typed, want)
		if want[0] != '"' {
			want = "yard.txt:" + want
		}
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(room))
	f.Add([]byte(version1(f)))
	f.Add([]byte("\xff\xfe.\x00.\x00\n\x00A\x00A\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := mapfile.Parse("yard.txt", data)
		if err != nil {
			var typed *text.FileError
			require.ErrorAs(t, err, &typed)
			require.Positive(t, typed.Line)
			require.False(t, strings.ContainsAny(err.Error(), "\x1b\n\r\a\x00"), "the error is one safe line")
			return
		}
		require.Equal(t, text.Name(m.Name()), m.Name())
		require.Equal(t, draw(m), draw(parse(t, draw(m))))
	})
}

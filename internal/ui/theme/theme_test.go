package theme

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/snakewire/snakewire/internal/ui/termshot"
)

func screenOf(t *testing.T, charset string) tcell.Screen {
	screen := tcell.NewSimulationScreen(charset)
	require.NoError(t, screen.Init())
	t.Cleanup(screen.Fini)
	screen.SetSize(12, 1)
	return screen
}

func loadOwn(t *testing.T, source string) (*Theme, error) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "Own.TOML"), []byte(source), 0o600))
	return Load("own", dir)
}

func TestBuiltInThemesCanBeReadAtEveryDepth(t *testing.T) {
	for _, name := range Names("") {
		loaded, err := Load(name, "")
		require.NoError(t, err)
		for depth := NoColour; depth <= TrueColour; depth++ {
			th := loaded.Fit(depth, true)
			styles := []tcell.Style{th.Text, th.Dim, th.Accent, th.Good, th.Warning, th.Danger, th.Selected, th.Border}
			for colour := range uint8(32) {
				styles = append(styles, th.Snake(colour), th.Team(colour))
			}
			for i, style := range styles {
				fg, bg, _ := style.Decompose()
				require.Equal(t, []bool{depth != NoColour, depth != NoColour}, []bool{fg.Valid(), bg.Valid()})
				require.True(t, depth == NoColour || fg != bg, "%s at depth %d, style %d", name, depth, i)
			}
			assert.NotEqual(t, th.Text, th.Selected)
		}
	}
}

func TestATerminalWithoutUnicodeGetsASCII(t *testing.T) {
	dark, err := Load("", "")
	require.NoError(t, err)
	plain, rich := dark.For(screenOf(t, "US-ASCII")), dark.For(screenOf(t, "UTF-8"))
	assert.Equal(t, "Zoe - ?...", plain.Plain("Zoë · 蛇…"))
	assert.Equal(t, '+', plain.Lines.TopLeft)
	assert.Equal(t, "Zoë", rich.Plain("Zoë"))
	assert.Equal(t, Colours256, rich.Depth)
	assert.Equal(t, TrueColour, dark.Depth, "fitting makes a copy")
}

func TestVersion1OpensHoweverItWasSaved(t *testing.T) {
	assert.Equal(t, []string{"dark", "light", "colourblind", "ascii", "v1"}, Names("testdata"))
	want, err := Load("v1", "testdata")
	require.NoError(t, err)
	assert.Equal(t, []string{"moss", "rosé"}, want.ColourNames())
	assert.Equal(t, RGB(0xffeedd), want.Palette.Floor)
	assert.Equal(t, RGB(0x23263a), want.Palette.Text, "from its base")

	clean, err := os.ReadFile("testdata/v1.toml")
	require.NoError(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)
	require.NoError(t, err)
	want.Name = "own"
	for _, saved := range []string{"\ufeff" + strings.ReplaceAll(string(clean), "\n", " \r\n"), string(utf16)} {
		got, err := loadOwn(t, saved)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestABrokenThemeIsNamedWithItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"\n[colours]\nfood = \"red\"":  `Own.TOML:3: "red" is not a colour`,
		"\n[colours]\nfod = \"#fff\"":  `Own.TOML:3: there is no setting "colours.fod"`,
		"\n[colors]\nfood = \"#fff\"":  `Own.TOML:2: there is no setting "colors"`,
		"\nascii = \"yes\"":            "Own.TOML:2: ascii: ",
		"\nversion = 2\nnew = 1":       "Own.TOML:2: the theme is version 2",
		"\nbase = \"../x\"":            `Own.TOML:2: base is "../x"`,
		"\nsnakes = []":                "Own.TOML:2: snakes has 0 colours",
		"\nsnakes = [{name = \"a\"}]":  "Own.TOML:2: each of snakes needs",
		"\n\nascii = = true":           "Own.TOML:3: ",
		strings.Repeat("#", maxFile+1): "too large",
	} {
		_, err := loadOwn(t, source)
		assert.ErrorContains(t, err, want)
	}
	_, err := Load("../neon", "")
	assert.EqualError(t, err, `there is no theme "../neon": choose one of dark, light, colourblind, ascii`)
}

func TestPrintDrawsAnyTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"[red]x":           "[red]x",
		"a\x1b[2J\u202eb":  "a[2Jb",
		"e\u0301\xff\r\n!": "e\u0301!",
		"蛇蛇蛇蛇":             "蛇蛇蛇",
	} {
		screen := screenOf(t, "UTF-8")
		assert.Equal(t, Width(want), Print(screen, 0, 0, 7, tcell.StyleDefault, text))
		assert.Equal(t, want, strings.TrimSpace(termshot.Text(screen)))
	}
}

func FuzzParse(f *testing.F) {
	sample, err := os.ReadFile("testdata/v1.toml")
	require.NoError(f, err)
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		if parsed, err := parse("f", data, Default); err == nil {
			require.NotEmpty(t, parsed.Snakes)
			require.Len(t, parsed.Teams, 4)
		} else {
			require.NotContains(t, err.Error(), "\x1b")
		}
	})
}

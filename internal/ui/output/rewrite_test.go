package output

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var escaped = strings.NewReplacer("<", "\x1b[", "{", "\x1b").Replace

func TestRewriteSendsOnlyWhatChanges(t *testing.T) {
	for printed, want := range map[string]string{
		"<m<30;41ma<m<30;48;5;200mb<m<38;5;99;48;5;200mc<m<38;5;99;48;5;200md<1me<m<38;5;99;48;5;200mf": "<0;30;41ma<48;5;200mb<38;5;99mcd<1me<0;38;5;99;48;5;200mf",

		"{(B<m<38;2;1;2;3;48;2;4;5;6ma{(B<m<38;2;0;0;0;48;2;4;5;6m {(B<m<38;2;1;2;3;48;2;7;8;9mb": "{(B<0;38;2;1;2;3;48;2;4;5;6ma <48;2;7;8;9mb",

		"<m<31;42ma<m<33;42m<7m ": "<0;31;42ma<33;7m ",
		"<m<31ma<4:3mb<mc":        "<0;31ma<4:3mb<mc",
		"<m<44m<H<2J":             "<0;44m<H<2J",
		"<39;49m{(B<m":            "<39;49m{(B<m",
		"<?25l<2;3Ha<?25l":        "<?25l<2;3Ha",
		"<?25l<?25h<?25l":         "<?25l<?25h<?25l",
		"{(0q{(B{(0q{(B":          "{(0q{(B{(0q{(B",
		"<1;1H{]2;蛇の王 ☝🏽 x{\\a":   "<1;1H{]2;蛇の王 ☝🏽 x{\\a",
	} {
		assert.Equal(t, escaped(want), string(Rewrite([]byte(escaped(printed)))), printed)
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add(escaped("<?25l<2;3H{(B<m<38;2;1;2;3;48;5;4m<1m👍🏽a \b{]52;c;eA==\a"))
	f.Fuzz(func(t *testing.T, printed string) {
		got := string(Rewrite([]byte(printed)))
		if !strings.ContainsAny(printed, "\x1b\x0e\x0f") {
			require.Equal(t, printed, got)
		}
	})
}

// An emulator is a terminal that draws each rune apart, with widths of its own.
type emulator struct {
	tcell.Tty
	width   func(rune) int
	cells   map[[2]int]string
	x, y    int
	style   map[string]string
	stopped chan struct{}
}

var (
	token     = regexp.MustCompile(`(?s)\x1b\[([^@-~]*)(.)|\x1b\].*?(?:\a|\x1b\\)|\x1b[()]?.|.`)
	parameter = regexp.MustCompile(`[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+`)
)

func (e *emulator) Start() error             { return nil }
func (e *emulator) Stop() error              { return nil }
func (e *emulator) Close() error             { return nil }
func (e *emulator) NotifyResize(func())      {}
func (e *emulator) Drain() error             { close(e.stopped); return nil }
func (e *emulator) Read([]byte) (int, error) { <-e.stopped; return 0, io.EOF }
func (e *emulator) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: 20, Height: 2}, nil
}

func (e *emulator) Write(printed []byte) (int, error) {
	for _, match := range token.FindAllStringSubmatch(string(printed), -1) {
		switch r := []rune(match[0])[0]; {
		case match[2] == "H":
			_, _ = fmt.Sscanf(match[1], "%d;%d", &e.y, &e.x)
		case match[2] == "C":
			ahead, _ := strconv.Atoi(match[1])
			e.x += ahead
		case match[2] == "m":
			e.setStyle(match[1])
		case r == '\b':
			e.x--
		case r >= ' ':
			style := maps.Clone(e.style)
			if r == ' ' && style["7"] == "" {
				delete(style, "fg")
			}
			for range e.width(r) {
				e.cells[[2]int{e.x - 1, e.y - 1}] = fmt.Sprint(string(r), style)
				e.x++
			}
		}
	}
	return len(printed), nil
}

func (e *emulator) setStyle(parameters string) {
	for _, code := range parameter.FindAllString(cmp.Or(parameters, "0"), -1) {
		switch code = strings.TrimLeft(code, "0"); {
		case code == "":
			clear(e.style)
		case len(code) == 1:
			e.style[code] = "on"
		case code[0] == '3' || code[0] == '9':
			e.style["fg"] = code
		default:
			e.style["bg"] = code
		}
	}
}

// A kind is a way to draw on a terminal.
type kind string

const (
	plain     kind = "tcell"
	rewritten kind = "rewritten"
	painted   kind = "painted"
)

// open returns a screen on an emulator.
func open(t *testing.T, term string, k kind, width func(rune) int) (tcell.Screen, *emulator) {
	for name, value := range map[string]string{"LC_ALL": "C.UTF-8", "NO_COLOR": "", "COLORTERM": "truecolor", "LINES": "", "COLUMNS": ""} {
		t.Setenv(name, value)
	}
	info, err := terminfo.LookupTerminfo(term)
	require.NoError(t, err)
	e := &emulator{width: width, cells: map[[2]int]string{}, style: map[string]string{}, stopped: make(chan struct{})}
	var tty tcell.Tty = e
	if k == rewritten {
		tty = Tty{e}
	}
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(tty, info)
	require.NoError(t, err)
	if k == painted {
		screen = NewPainter(screen, e, info)
		screen.SetSize(20, 2)
	}
	if k != plain {
		screen = &Screen{Screen: screen}
	}
	require.NoError(t, screen.Init())
	t.Cleanup(screen.Fini)
	return screen, e
}

func TestAPictureLooksAsTcellsDoes(t *testing.T) {
	palette := []tcell.Color{tcell.ColorDefault, tcell.ColorMaroon, tcell.ColorAqua, tcell.PaletteColor(200)}
	for k, colours := range map[kind][]tcell.Color{painted: palette, rewritten: append(palette, tcell.NewHexColor(0x010203), tcell.NewHexColor(0x26))} {
		for _, term := range []string{"xterm-256color", "tmux-256color", "alacritty", "linux"} {
			if k == painted && term == "linux" {
				colours = colours[:2] // with COLORTERM set, tcell sends it more than it has
			}
			width := func(r rune) int { return uniseg.StringWidth(string(r)) }
			theirs, want := open(t, term, plain, width)
			ours, got := open(t, term, k, width)
			for i := range 40 {
				theirs.Put(i%20, i/20, ".", tcell.StyleDefault)
				ours.Put(i%20, i/20, ".", tcell.StyleDefault)
			}
			random := rand.New(rand.NewPCG(1, 2))
			colour := func() tcell.Color { return colours[random.IntN(len(colours))] }
			for range 15 {
				for range 12 {
					style := tcell.StyleDefault.Foreground(colour()).Background(colour()).Bold(random.IntN(5) == 0).Reverse(random.IntN(5) == 0)
					x, y, text := random.IntN(20), random.IntN(2), []string{" ", "a", "▆", "★", "蛇"}[random.IntN(5)]
					if text == "蛇" {
						x = 2 + x%4*4
					}
					theirs.Put(x, y, text, style)
					ours.Put(x, y, text, style)
				}
				theirs.Sync()
				ours.Show()
				require.Equal(t, want.cells, got.cells, "%s on %s", k, term)
			}
		}
	}
}

func TestTheScreenStaysCleanWhereATerminalDisagreesOnAWidth(t *testing.T) {
	for terminal, width := range map[string]func(rune) int{
		"draws runes apart": func(r rune) int { return uniseg.StringWidth(string(r)) + strings.Count("🏽", string(r)) },
		"widens the rest":   func(r rune) int { return min(len(string(r)), 2) },
		"drops the rest":    func(r rune) int { return max(2-len(string(r)), 0) },
	} {
		for _, character := range []string{"👍🏽", "☝🏽", "👨‍👩‍👧", "🇳🇴", "❤️", "1️⃣", "का", "☺"} {
			for _, k := range []kind{rewritten, painted} {
				screen, e := open(t, "xterm-256color", k, width)
				shows := func(x int, want string) {
					t.Helper()
					screen.Show()
					for i, r := range want {
						require.Equal(t, string(r)+"map[]", e.cells[[2]int{x + i, 0}], "%s %s, on a terminal that %s", k, character, terminal)
					}
				}
				write := func(x, y int, text string) {
					for i, r := range text {
						screen.Put(x+i, y, string(r), tcell.StyleDefault)
					}
				}
				const dots = "...................."
				write(0, 0, dots)
				shows(0, dots)

				_, w := screen.Put(2, 0, character, tcell.StyleDefault)
				screen.Put(2+w, 0, character, tcell.StyleDefault)
				write(2+2*w, 0, "ab")
				shows(2+2*w, "ab"+dots[4+2*w:])

				screen.Put(2, 0, character, tcell.StyleDefault.Bold(true))
				shows(2+2*w, "ab"+dots[4+2*w:])

				write(0, 0, dots)
				shows(0, dots)
			}
		}
	}
}

package widget_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// show draws on a cleared screen of 24×4.
func show(t *testing.T, depth theme.Depth, unicode bool, draw func(widget.Area)) (tcell.Screen, *theme.Theme) {
	screen := tcell.NewSimulationScreen("UTF-8")
	require.NoError(t, screen.Init())
	t.Cleanup(screen.Fini)
	screen.SetSize(24, 4)
	loaded, err := theme.Load(theme.Default, "")
	require.NoError(t, err)
	canvas, fitted := widget.NewCanvas(screen), loaded.Fit(depth, unicode)
	for _, first := range []bool{true, false} {
		canvas.Begin(fitted)
		canvas.Whole().Draw(tview.NewBox())
		draw(canvas.Whole())
		require.Equal(t, first, canvas.Flush(), "only a new picture changes the screen")
	}
	return screen, fitted
}

func TestAListHasTheThemesStylesAtEveryColourDepth(t *testing.T) {
	for _, depth := range []theme.Depth{theme.NoColour, theme.Colours8, theme.Colours256, theme.TrueColour} {
		screen, th := show(t, depth, true, func(a widget.Area) {
			widget.NewList(func() []widget.Row {
				return []widget.Row{{Label: "first"}, {Cells: []widget.Cell{
					{Text: "a", Style: a.Theme.Accent, Width: 1}, {Text: "b", Style: a.Theme.Dim, Width: 1}, {Text: "c", Width: 1},
				}}}
			}).Draw(a, true)
		})
		for at, want := range map[[2]int]tcell.Style{
			{2, 0}: th.Selected, {23, 0}: th.Selected, {2, 1}: th.Accent, {4, 1}: th.Dim, {6, 1}: th.Text, {0, 3}: th.Text,
		} {
			_, style, _ := screen.Get(at[0], at[1])
			assert.Equal(t, want, style, "depth %v, cell %v", depth, at)
		}
	}
}

func TestEachScreenHasItsOwnBorders(t *testing.T) {
	for unicode, want := range map[bool]string{true: "╭─ [red] ──╮", false: "+- [red] --+"} {
		t.Run(fmt.Sprint(unicode), func(t *testing.T) {
			t.Parallel()
			screen, _ := show(t, theme.TrueColour, unicode, func(a widget.Area) { a.Part(0, 0, 12, 3).Box("[red]") })
			assert.Contains(t, termshot.Text(screen), want)
		})
	}
}

func TestColumnsLineUpWhateverTheirText(t *testing.T) {
	screen, _ := show(t, theme.TrueColour, true, func(a widget.Area) {
		var rows []widget.Row
		for _, name := range []string{"[red]", "[re", "日本語日本語", "🇸🇪e\u0301\x1b"} {
			rows = append(rows, widget.Row{Cells: widget.Columns{7, -3}.Cells(name, "d]")})
		}
		a.Table(rows)
	})
	var lines []string
	for line := range strings.Lines(termshot.Text(screen)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	assert.Equal(t, []string{"[red]    d]", "[re      d]", "日本語   d]", "🇸🇪e\u0301      d]"}, lines)
}

// This is far quicker than the fuzz target on whole screens, so it tries many more texts.
func TestASkinToneBreaksNoLine(t *testing.T) {
	show(t, theme.TrueColour, true, func(a widget.Area) {
		assert.Equal(t, []string{"👍🏽👍🏽 gg", "☝🏿x 🏽 y"}, a.Part(0, 0, 9, 2).Wrap("👍🏽👍🏽 gg\n☝🏿x 🏽 y"))
	})
}

func FuzzCellsKeepTheirStyles(f *testing.F) {
	for _, seed := range [][2]string{{"[red]x", "[:::x]y"}, {"[re", "d]x"}, {"x\u0d4e", "\u0903\x1b"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		screen, th := show(t, theme.Colours256, true, func(a widget.Area) {
			row := widget.Row{Label: first, Value: second, Adjust: func(int) {}}
			cells := widget.Row{Cells: []widget.Cell{{Text: first, Width: -7}, {Text: second, Style: a.Theme.Dim}}}
			widget.NewList(func() []widget.Row { return []widget.Row{row, row, cells} }).Draw(a, true)
			a.Below(3).Table([]widget.Row{cells})
		})
		allowed := []tcell.Style{th.Selected, th.Text, th.Dim, th.Accent.Bold(false)}
		for i := 0; i < 24*4; {
			_, style, width := screen.Get(i%24, i/24)
			require.Contains(t, allowed, style)
			i += width
		}
		if !strings.Contains(first+second, "#") {
			require.NotContains(t, termshot.Text(screen), "#", "one of our own tags is shown as text")
		}
	})
}

// Package termshot reads back what a test has drawn on a screen: as text to assert on,
// and as a capture that scripts/termshot.py turns into a picture.
package termshot

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

// Text returns the screen's characters, with a newline after each row.
func Text(screen tcell.Screen) string {
	return capture(screen, func(tcell.Style) string { return "" })
}

// Save writes the screen with its colours to $SNAKEWIRE_SHOTS/name.ans, if that is set.
func Save(t testing.TB, screen tcell.Screen, name string) {
	t.Helper()
	if dir := os.Getenv("SNAKEWIRE_SHOTS"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".ans"), []byte(capture(screen, escape)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func capture(screen tcell.Screen, styled func(tcell.Style) string) string {
	var out strings.Builder
	w, h := screen.Size()
	for y := range h {
		for x := 0; x < w; {
			text, style, width := screen.Get(x, y)
			out.WriteString(styled(style) + text)
			x += width
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func escape(style tcell.Style) string {
	fg, bg, attrs := style.Decompose()
	codes := "\x1b[0" + colourCode(38, fg) + colourCode(48, bg)
	for code, attr := range [...]tcell.AttrMask{1: tcell.AttrBold, 2: tcell.AttrDim, 7: tcell.AttrReverse} {
		if attrs&attr != 0 {
			codes += fmt.Sprintf(";%d", code)
		}
	}
	if style.GetUnderlineStyle() != tcell.UnderlineStyleNone {
		codes += ";4"
	}
	return codes + "m"
}

func colourCode(layer int, c tcell.Color) string {
	switch r, g, b := c.RGB(); {
	case !c.Valid():
		return ""
	case c.IsRGB():
		return fmt.Sprintf(";%d;2;%d;%d;%d", layer, r, g, b)
	}
	return fmt.Sprintf(";%d;5;%d", layer, c&0xff)
}

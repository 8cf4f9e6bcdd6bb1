package output

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/stretchr/testify/assert"
)

// newPainter returns one whose first picture has been sent, and a function that returns the next.
func newPainter(info terminfo.Terminfo, width, height int) (p *Painter, show func() string) {
	var terminal strings.Builder
	p = NewPainter(nil, &terminal, &info)
	p.SetSize(width, height)
	p.Show()
	return p, func() string {
		terminal.Reset()
		p.Show()
		return strings.ReplaceAll(terminal.String(), "\x1b[", "<")
	}
}

var xterm = terminfo.Terminfo{Colors: 256, HideCursor: hideCursor, XTermLike: true}

func TestAPainterSendsOnlyWhatChanges(t *testing.T) {
	p, show := newPainter(xterm, 10, 3)
	red := tcell.StyleDefault.Foreground(tcell.ColorMaroon).Background(tcell.PaletteColor(200))
	assert.Empty(t, show())

	p.Put(1, 1, "a", red)
	p.Put(5, 1, "b", red.Bold(true))
	assert.Equal(t, "<2;2H<31;48;5;200ma<3C<1mb", show())

	p.Put(1, 1, "a", red)
	p.Put(6, 1, "c", red.Bold(true))
	assert.Equal(t, "c", show(), "the style and the cursor last from one picture to the next")
	text, style, width := p.Get(6, 1)
	assert.Equal(t, []any{"c", red.Bold(true), 1}, []any{text, style, width})

	p.ShowCursor(0, 2)
	assert.Equal(t, "<3;1H<?25h", show())
	assert.Empty(t, show())
	p.HideCursor()
	assert.Equal(t, "<?25l", show())
}

func TestAPainterSendsAllAfterAResizeAndHoldsALargePicture(t *testing.T) {
	p, show := newPainter(xterm, 10, 3)
	p.SetSize(2, 2)
	assert.Equal(t, "<m<2J<?25l<1;1H  <2;1H  ", show())
	p.SetSize(80, 24)
	assert.Regexp(t, `^<\?2026h.*<\?2026l$`, show())
}

func TestAPainterKeepsWithinWhatTheTerminalCanDo(t *testing.T) {
	p, show := newPainter(terminfo.Terminfo{Colors: 8}, 2, 2)
	p.Put(1, 0, "蛇", tcell.StyleDefault)
	p.Put(0, 1, "a", tcell.StyleDefault.Foreground(tcell.NewHexColor(0x900000)))
	p.Put(2, 1, "c", tcell.StyleDefault)
	assert.Equal(t, "<1;2H <2;1H<31ma", show())
}

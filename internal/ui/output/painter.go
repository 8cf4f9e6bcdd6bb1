package output

import (
	"image"
	"io"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
)

const (
	showCursor = "\x1b[?25h"
	// A terminal holds its display between these two.
	beginUpdate, endUpdate = "\x1b[?2026h", "\x1b[?2026l"
	// oneSegment is the size below which a picture arrives all at once, and so cannot tear.
	oneSegment = 1200
)

// A Painter keeps a screen's cells in tcell's place, for a server that draws many screens. tcell
// takes 190 bytes for a cell and reads them all for each picture. A painter takes 25, and reads one
// unless the cell has changed. It has at most 256 colours, and is drawn on by Put alone.
//
// The screen that it wraps still has the events and the terminal's modes, and must have turned
// line wrap off. Its window may be 1×1.
type Painter struct {
	tcell.Screen
	terminal io.Writer
	info     *terminfo.Terminfo

	mu            sync.Mutex
	width, height int
	cells         []cell
	marks         []mark
	cursor        image.Point
	// cleared is set while the terminal holds the last picture.
	cleared bool
	// printed has the terminal's style and cursor as that picture left them.
	printed rewriter
}

type cell struct {
	text string
	look look
}

type mark uint8

const (
	changed mark = 1 << iota
	wide
)

// NewPainter returns a painter of no size. Writes to the terminal must not block.
func NewPainter(screen tcell.Screen, terminal io.Writer, info *terminfo.Terminfo) *Painter {
	return &Painter{Screen: screen, terminal: terminal, info: info, cursor: image.Pt(-1, -1)}
}

// SetSize empties the screen, unless it has that size.
func (p *Painter) SetSize(width, height int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if width != p.width || height != p.height {
		p.width, p.height, p.cleared = width, height, false
		p.cells, p.marks = make([]cell, width*height), make([]mark, width*height)
	}
}

func (p *Painter) Size() (width, height int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.width, p.height
}

func (p *Painter) index(x, y int) (i int, inside bool) {
	return y*p.width + x, x >= 0 && y >= 0 && x < p.width && y < p.height
}

func (p *Painter) Put(x, y int, text string, style tcell.Style) (rest string, width int) {
	width = 1
	if first, n := utf8.DecodeRuneInString(text); n < len(text) || !agreed(first) {
		text, rest, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	i, inside := p.index(x, y)
	if !inside || width == 0 {
		return rest, 0
	}
	want := cell{text, lookOf(style, p.info.Colors)}
	if x+width > p.width {
		want.text, width = " ", 1
	}
	if p.cells[i] == want {
		return rest, width
	}
	if p.marks[i]&wide != 0 { // the cell that it covered shows again
		p.marks[i+1] |= changed
	}
	p.cells[i], p.marks[i] = want, changed
	if width > 1 {
		p.marks[i] |= wide
	}
	return rest, width
}

func (p *Painter) Get(x, y int) (text string, style tcell.Style, width int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i, inside := p.index(x, y)
	if !inside {
		return "", tcell.StyleDefault, 0
	}
	return p.cells[i].shown(), p.cells[i].look.style(), p.marks[i].width()
}

// GetContent is how tview reads the background under its text.
func (p *Painter) GetContent(x, y int) (primary rune, combining []rune, style tcell.Style, width int) {
	text, style, width := p.Get(x, y)
	primary, n := utf8.DecodeRuneInString(text)
	return primary, []rune(text[n:]), style, width
}

func (c cell) shown() string {
	if c.text == "" {
		return " "
	}
	return c.text
}

func (m mark) width() int { return 1 + int(m&wide/wide) }

// LockRegion locks nothing. As in tcell, it marks the cells as changed.
func (p *Painter) LockRegion(x, y, width, height int, _ bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for n := range width * height {
		if i, inside := p.index(x+n%width, y+n/width); inside {
			p.marks[i] |= changed
		}
	}
}

func (p *Painter) ShowCursor(x, y int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cursor = image.Pt(x, y)
}

func (p *Painter) HideCursor() { p.ShowCursor(-1, -1) }
func (p *Painter) Show()       { p.paint(false) }
func (p *Painter) Sync()       { p.paint(true) }

// paint writes nothing if nothing has changed.
func (p *Painter) paint(whole bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w := &p.printed
	w.out = append(w.out[:0], beginUpdate...)
	if whole || !p.cleared {
		*w = rewriter{out: append(w.out, "\x1b[m\x1b[2J"...), pen: pen{known: true, sentIsKnown: true}}
		for i := range p.marks {
			p.marks[i] |= changed
		}
		p.cleared = true
	}
	p.paintCells()
	if _, inside := p.index(p.cursor.X, p.cursor.Y); inside {
		w.moveTo(p.cursor.Y+1, p.cursor.X+1)
		p.setCursorHidden(false)
	} else {
		p.setCursorHidden(true)
	}

	picture := w.out[len(beginUpdate):]
	if len(picture) >= oneSegment && p.info.XTermLike {
		picture = append(w.out, endUpdate...)
	}
	if len(picture) > 0 {
		_, _ = p.terminal.Write(picture) // as in tcell, a lost terminal shows in its input
	}
}

func (p *Painter) paintCells() {
	w := &p.printed
	for i := 0; i < len(p.marks); i += p.marks[i].width() {
		if p.marks[i]&changed == 0 {
			continue
		}
		p.marks[i] &^= changed
		p.setCursorHidden(true)
		w.moveTo(i/p.width+1, i%p.width+1)
		w.pen.wanted = p.cells[i].look.parameters()
		if p.marks[i]&wide != 0 {
			p.marks[i+1] |= changed
			if p.marks[i+1]&wide != 0 { // whose second half now shows
				p.marks[i+2] |= changed
			}
			w.out = append(w.pen.write(w.out, true), "  \b\b"...) // in case the terminal draws it narrow
		}
		w.character([]byte(p.cells[i].shown()))
		if w.column > p.width {
			w.row = 0
		}
	}
}

func (p *Painter) setCursorHidden(hidden bool) {
	w := &p.printed
	if hidden == w.hidden || p.info.HideCursor == "" {
		return
	}
	w.hidden = hidden
	if hidden {
		w.out = append(w.out, hideCursor...)
	} else {
		w.out = append(w.out, showCursor...)
	}
}

// moveTo counts from 1.
func (w *rewriter) moveTo(row, column int) {
	switch ahead := column - w.column; {
	case row != w.row || ahead < 0 || w.adrift:
		w.out = strconv.AppendInt(append(w.out, escape, '['), int64(row), 10)
		w.out = append(strconv.AppendInt(append(w.out, ';'), int64(column), 10), 'H')
	case ahead > 0:
		w.out = append(strconv.AppendInt(append(w.out, escape, '['), int64(ahead), 10), 'C')
	}
	w.row, w.column, w.adrift = row, column, false
}

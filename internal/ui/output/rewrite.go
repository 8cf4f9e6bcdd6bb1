package output

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

const (
	escape = 0x1b
	// shiftOut and shiftIn enter and leave the line-drawing character set.
	shiftOut, shiftIn = 0x0e, 0x0f
	hideCursor        = "\x1b[?25l"
)

// A Tty passes all that is written to it through [Rewrite].
type Tty struct{ tcell.Tty }

func (t Tty) Write(picture []byte) (int, error) {
	if _, err := t.Tty.Write(Rewrite(picture)); err != nil {
		return 0, err
	}
	return len(picture), nil
}

// Rewrite returns what tcell printed for one picture, with the same effect in fewer bytes: tcell
// resets the style and sends both colours for every change, where one colour is often enough.
// It also puts the cursor right after a character of doubtful width.
func Rewrite(picture []byte) []byte {
	w := rewriter{out: make([]byte, 0, len(picture))}
	for len(picture) > 0 {
		n := controlLength(picture)
		if n > 0 {
			w.control(picture[:n])
		} else {
			n = w.character(picture)
		}
		picture = picture[n:]
	}
	w.out = w.pen.settle(w.out)
	return w.out
}

type rewriter struct {
	out []byte
	pen pen
	// charset is the last control that chose a character set.
	charset []byte
	// hidden is set once the cursor is known to be.
	hidden bool
	// row and column are where tcell has the cursor, from 1. The row is 0 if that is not known.
	row, column int
	// adrift is set when the terminal may have the cursor elsewhere.
	adrift bool
}

// controlLength returns the length of the control that b starts with, or 0 if it starts with text.
func controlLength(b []byte) int {
	switch {
	case b[0] >= ' ':
		return 0
	case b[0] != escape || len(b) == 1:
		return 1
	}
	for n := 2; n < len(b); n++ {
		switch b[1] {
		case '[':
			if b[n] >= '@' {
				return n + 1
			}
		case ']': // a string, such as a title or the clipboard
			if b[n] == '\a' || b[n] == '\\' && b[n-1] == escape {
				return n + 1
			}
		case '(', ')':
			return 3
		default:
			return 2
		}
	}
	return len(b)
}

func (w *rewriter) control(c []byte) {
	parameters, csi := bytes.CutPrefix(c[:len(c)-1], []byte{escape, '['})
	switch final := c[len(c)-1]; {
	case csi && final == 'm' && w.pen.read(parameters):
		return
	case c[0] == shiftOut || c[0] == shiftIn || bytes.HasPrefix(c, []byte{escape, '('}):
		if !bytes.Equal(c, w.charset) { // most terminals' resets include one
			w.out, w.charset = append(w.out, c...), c
		}
		return
	case string(c) == hideCursor && w.hidden:
		return
	case string(c) == hideCursor:
		w.hidden = true
	case csi && final == 'm':
		w.out = w.pen.write(w.out, false)
		w.pen = pen{}
	case csi && final == 'H':
		row, column, _ := bytes.Cut(parameters, []byte{';'})
		w.row, _ = strconv.Atoi(string(row))
		w.column, _ = strconv.Atoi(string(column))
		w.adrift = false
	case c[0] == '\b':
		w.column--
	default:
		w.row, w.hidden = 0, false
	}
	w.out = append(w.pen.settle(w.out), c...)
}

// character copies the one that text starts with, and returns its length.
func (w *rewriter) character(text []byte) int {
	if w.adrift && w.row > 0 {
		w.out = fmt.Appendf(w.out, "\x1b[%d;%dH", w.row, w.column)
	}
	first, n := utf8.DecodeRune(text)
	next, _ := utf8.DecodeRune(text[n:])
	width := 1
	w.adrift = false
	if !agreed(first) || n < len(text) && !agreed(next) {
		var cluster []byte
		cluster, _, width, _ = uniseg.FirstGraphemeCluster(text, -1)
		w.adrift = len(cluster) > n || !agreed(first)
		n = len(cluster)
	}
	w.out = w.pen.write(w.out, first == ' ' && n == 1)
	if w.adrift && width == 1 && w.row > 0 { // a terminal may draw nothing for it. tcell does this for wide ones.
		w.out = fmt.Appendf(w.out, " \x1b[%d;%dH", w.row, w.column)
	}
	w.out = append(w.out, text[:n]...)
	w.column += width
	return n
}

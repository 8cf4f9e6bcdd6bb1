package sshd

import (
	"bytes"
	"regexp"
)

const (
	reset      = "\x1b[m"
	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"
	// A terminal holds its display between these two.
	beginUpdate, endUpdate = "\x1b[?2026h", "\x1b[?2026l"
	// win32Input asks for a kind of key that a keyboard does not take.
	win32Input = "\x1b[?9001h"
	// oneSegment is the size below which a picture arrives all at once, and so cannot tear.
	oneSegment = 1200
)

var (
	modes = regexp.MustCompile(`\x1b\[\?\d+[hl]`)
	// styles matches a reset with the two colours that follow it, or else any other style.
	styles = regexp.MustCompile(`\x1b\[m\x1b\[(38;5;\d+|[39]\d);(48;5;\d+|4\d|10\d)m|\x1b\[[\d;:]*m`)
)

// compact leaves out what would change nothing on the terminal. A picture in which
// nothing moved becomes empty.
func (t *tty) compact(picture []byte) []byte {
	small := len(picture) < oneSegment
	picture = modes.ReplaceAllFunc(picture, func(mode []byte) []byte {
		switch string(mode) {
		case win32Input:
			return nil
		case beginUpdate, endUpdate:
			if small {
				return nil
			}
		case hideCursor, showCursor:
			hide := bytes.HasSuffix(mode, []byte("l"))
			if hide && t.hidden {
				return nil
			}
			t.hidden = hide
		}
		return mode
	})
	return compactStyles(picture)
}

// compactStyles sends only the colour that changes, where tcell resets and sends both.
func compactStyles(picture []byte) []byte {
	var fg, bg string // empty unless they are all of the style in force
	return styles.ReplaceAllFunc(picture, func(style []byte) []byte {
		colours, oldFg, oldBg := styles.FindSubmatch(style), fg, bg
		fg, bg = string(colours[1]), string(colours[2])
		switch {
		case fg == "":
			return style
		case fg == oldFg && bg == oldBg:
			return nil
		case fg == oldFg:
			return []byte("\x1b[" + bg + "m")
		case bg == oldBg:
			return []byte("\x1b[" + fg + "m")
		}
		return []byte("\x1b[0;" + fg + ";" + bg + "m")
	})
}

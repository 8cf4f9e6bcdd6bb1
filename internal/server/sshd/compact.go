package sshd

import (
	"bytes"
	"regexp"

	"github.com/snakewire/snakewire/internal/ui/output"
)

const (
	reset      = "\x1b[m"
	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"
	// A terminal holds its display between these two.
	beginUpdate, endUpdate = "\x1b[?2026h", "\x1b[?2026l"
	// oneSegment is the size below which a picture arrives all at once, and so cannot tear.
	oneSegment = 1200
)

var modes = regexp.MustCompile(`\x1b\[\?\d+[hl]`)

// compact leaves out what would change nothing on the terminal. A picture in which
// nothing moved becomes empty.
func (t *tty) compact(picture []byte) []byte {
	small := len(picture) < oneSegment
	picture = modes.ReplaceAllFunc(picture, func(mode []byte) []byte {
		switch string(mode) {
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
	return output.Rewrite(picture)
}

package keys

import (
	"bytes"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

const (
	esc = '\x1b'
	// escapeWindow is well past the 60 ms for which tcell waits to see what follows an Esc.
	escapeWindow = 250 * time.Millisecond
	// In application mode the keypad sends Esc, O and one of keypadCodes, for the key in the same place of keypadKeys.
	keypadCodes, keypadKeys = "pqrstuvwxyjklmnoXM", "0123456789*+,-./=\r"
	// withAlt and withHyper are modifiers in the "CSI u" form, in which tcell reads any key.
	withAlt, withHyper = 3, 17
)

// A Filter rewrites the bytes from a keyboard that tcell would misread:
//
//   - It takes the keypad's keys for function keys, or drops them.
//   - After Alt and one of "X]^_" it waits for the end of a string, and ignores every key, Ctrl-C included.
//   - It loses two presses of Esc that arrive together.
//   - It spins for ever on a byte that is not UTF-8.
type Filter struct {
	decoder  transform.Transformer
	partial  []byte // of a character
	previous [2]rune
	lastAt   time.Time
}

// NewFilter returns a filter for a keyboard in an encoding, or in UTF-8 if that is nil.
func NewFilter(keyboard encoding.Encoding) *Filter {
	if keyboard == nil {
		return new(Filter)
	}
	return &Filter{decoder: keyboard.NewDecoder()}
}

// Mend returns what tcell should read in place of data: whole characters of UTF-8.
func (f *Filter) Mend(now time.Time, data []byte) (out []byte) {
	if now.Sub(f.lastAt) > escapeWindow && f.previous[1] == esc {
		f.previous[1] = 0
	}
	f.lastAt = now
	text := f.decode(data)
	for i, r := range text {
		keypad, rest := strings.IndexRune(keypadCodes, r), text[i:]
		switch {
		case r == utf8.RuneError:
			continue
		case f.previous == [2]rune{esc, 'O'} && keypad >= 0:
			out = fmt.Appendf(out, "\x1b[%d;%du", keypadKeys[keypad], withHyper) // a new sequence ends the one begun
		case f.previous[1] == esc && strings.ContainsRune("NX]^_\r", r):
			out = fmt.Appendf(out, "\x1b[%d;%du", r, withAlt)
		case strings.HasPrefix(rest, "\x1b\x1b") && strings.IndexAny(rest, "[O") != 2: // but for Alt and an arrow
			out, r = append(out, "\x1b[27u"...), 0
		default:
			out = utf8.AppendRune(out, r)
		}
		f.previous = [2]rune{f.previous[1], r}
	}
	return out
}

// decode keeps back the start of a character whose end has not come.
func (f *Filter) decode(data []byte) string {
	data = append(f.partial, data...)
	if f.decoder != nil {
		text := make([]byte, utf8.UTFMax*len(data))
		n, used, _ := f.decoder.Transform(text, data, false) // it replaces what it cannot read
		f.partial = data[used:]
		return string(text[:n])
	}
	whole := 0
	for utf8.FullRune(data[whole:]) {
		_, size := utf8.DecodeRune(data[whole:])
		whole += size
	}
	f.partial = data[whole:]
	return string(data[:whole])
}

// SwitchesProtocol reports whether one of tcell's writes switches xterm's modifyOtherKeys, kitty's
// protocol or win32-input-mode on or off. Such a write is not to be sent. The game needs none of
// them, tcell drops letters past Latin-1 from the first, and a lost connection would leave them on.
func SwitchesProtocol(write []byte) bool {
	return bytes.HasPrefix(write, []byte("\x1b[>4;2m")) || bytes.HasPrefix(write, []byte("\x1b[?9001"))
}

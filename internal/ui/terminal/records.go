package terminal

import (
	"unicode/utf16"
	"unicode/utf8"
)

// An inputRecord is Windows's INPUT_RECORD, with the fields of a key event. It is in
// every system's build, so that every system tests it.
type inputRecord struct {
	kind                         uint16
	down                         int32
	repeats, virtualKey, _, char uint16
	modifiers                    uint32
}

const (
	keyRecord, resizeRecord = 1, 4
	virtualAlt              = 0x12
	leftAlt, enhanced       = 0x2, 0x100
)

// virtualKeys are for a console that reports these keys as they are, and not as escape sequences.
var virtualKeys = map[uint16]string{
	0x1b: "\x1b", 0x21: "\x1b[5~", 0x22: "\x1b[6~", 0x23: "\x1b[F", 0x24: "\x1b[H", 0x25: "\x1b[D", 0x26: "\x1b[A",
	0x27: "\x1b[C", 0x28: "\x1b[B", 0x2d: "\x1b[2~", 0x2e: "\x1b[3~", 0x70: "\x1bOP",
}

// A recordReader turns a console's key events into the bytes that a terminal would send.
type recordReader struct {
	// surrogate is the first half of a character such as an emoji.
	surrogate rune
}

func (r *recordReader) appendKey(out []byte, record inputRecord) []byte {
	// A character that is made with Alt and the keypad comes as Alt is released. The console
	// also pastes in that way the characters that the layout lacks.
	composed := record.virtualKey == virtualAlt && record.char != 0
	composing := record.modifiers&(leftAlt|enhanced) == leftAlt && record.char == 0
	if record.kind != keyRecord || record.down == 0 && !composed || composing {
		return out
	}
	for range max(1, record.repeats) {
		switch char := rune(record.char); {
		case char == 0:
			out = append(out, virtualKeys[record.virtualKey]...)
		case !utf16.IsSurrogate(char):
			out = utf8.AppendRune(out, char)
		case char < 0xdc00:
			r.surrogate = char
		default:
			out = utf8.AppendRune(out, utf16.DecodeRune(r.surrogate, char))
		}
	}
	return out
}

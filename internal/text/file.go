package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// DecodeFile returns a text file as UTF-8 with LF line ends and no byte order mark. It
// reads UTF-8, UTF-16 with or without a mark, and failing those Windows-1252.
func DecodeFile(data []byte) string {
	// These decoders replace what they cannot read, and so never fail.
	decoded, _ := guessEncoding(data).NewDecoder().Bytes(data)
	return newlines.Replace(strings.TrimLeft(string(decoded), "\ufeff"))
}

func guessEncoding(data []byte) encoding.Encoding {
	twoBytes := len(data) >= 2
	switch {
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), twoBytes && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), twoBytes && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	}
	return charmap.Windows1252
}

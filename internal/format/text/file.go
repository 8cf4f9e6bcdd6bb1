package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// CR CR LF is what Windows makes of CRLF that a program writes in text mode.
var newlines = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// DecodeFile returns a text file as UTF-8 with LF line ends and no byte order mark. It
// reads UTF-8, UTF-16 with or without a mark, and failing those Windows-1252.
func DecodeFile(data []byte) string {
	// These decoders replace what they cannot read, and so never fail.
	decoded, _ := guessEncoding(data).NewDecoder().Bytes(data)
	return newlines.Replace(strings.TrimLeft(string(decoded), "\ufeff"))
}

func guessEncoding(data []byte) encoding.Encoding {
	// In UTF-16 the high byte of each ASCII character is zero.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0]-zeros[1] > len(data)/8:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1]-zeros[0] > len(data)/8:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\ufeff")), utf8.Valid(data):
		return unicode.UTF8
	}
	return charmap.Windows1252
}

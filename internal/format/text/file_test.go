package text_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/format/text"
)

var savedFiles = map[string]string{
	"":                                "",
	"é\nb\n":                          "é\nb\n",
	"a\r\nb\rc\r\r\nd\r\n\r\n":        "a\nb\nc\nd\n\n",
	"\ufeffé":                         "é",
	"\ufeffé\xff":                     "é\ufffd",
	"\xe9 \x80":                       "é €",
	"\xff\xfe\xe9\x00\r\x00\n\x00":    "é\n",
	"\xfe\xff\x00\xe9\x00\n":          "é\n",
	"\xff\xfe\x3d\xd8\x0d\xdc":        "🐍",
	"\xff\xfea\x00b":                  "a\ufffd",
	"\x00a\x00b":                      "ab",
	"\x88\x25.\x00\n\x00":             "█.\n",
	"a\x00 stray zero is not UTF-16.": "a\x00 stray zero is not UTF-16.",
}

func TestDecodeFile(t *testing.T) {
	for saved, want := range savedFiles {
		assert.Equal(t, want, text.DecodeFile([]byte(saved)), "%q", saved)
	}
}

func FuzzDecodeFile(f *testing.F) {
	for saved := range savedFiles {
		f.Add([]byte(saved))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded := text.DecodeFile(data)
		require.True(t, utf8.ValidString(decoded))
		require.NotContains(t, decoded, "\r")
		require.LessOrEqual(t, len(decoded), 3*len(data))
	})
}

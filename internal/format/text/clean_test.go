package text_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/format/text"
)

var goodNames = []string{
	"ada", "Ada Lovelace", "O'Neil-Smith", "[red]", "José", "Jose\u0301", "Nguyễn", "Дмитрий", "Ελένη", "李小龙", "さくら", "김민준",
	"محمد", "שרה", "علی\u200cرضا", "प्रिया", "ශ්\u200dරී", "สมชาย", "น้ำ", "🐍", "❤\ufe0f", "1\ufe0f\u20e3", "🇳🇿", "👍🏽",
	"👨\u200d👩\u200d👧\u200d👦", "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿",
}

var badNames = map[string]string{
	"  ada\t\r\n":                         "ada",
	"a\nb\u2028c\u00a0d":                  "a b c d",
	"\x1b[2Jada\a":                        "[2Jada",
	"\u009b31mada\x00\x7f":                "31mada",
	"\u202eada\u202c\u2066\u200f":         "ada",
	"a\u200bd\u00ada\ufeff\U000e0041":     "ada",
	"a\u200dda\u200c":                     "ada",
	"ad\xffa":                             "ad\ufffda",
	"a" + strings.Repeat("\u0301", 99):    "",
	"\u0301 \u0301\u200d \u0301ada":       "ada",
	"\u3164\u2800\uffa0\u200d\ufe0f":      "",
	strings.Repeat("a", 99):               strings.Repeat("a", 24),
	"a" + strings.Repeat("李", 99):         "a" + strings.Repeat("李", 11),
	strings.Repeat("🇳🇿", 99):              strings.Repeat("🇳🇿", 8),
	strings.Repeat("a", 23) + " and more": strings.Repeat("a", 23),
}

func TestNamesInAnyScriptAreKept(t *testing.T) {
	for _, name := range goodNames {
		assert.Equal(t, name, text.Name(name))
		assert.Equal(t, name, text.Line(name))
	}
}

func TestNamesLoseWhatIsUnsafeUnseenOrTooLong(t *testing.T) {
	for name, want := range badNames {
		assert.Equal(t, want, text.Name(name), "%+q", name)
	}
}

func TestALineIsCutBetweenCharacters(t *testing.T) {
	assert.Equal(t, strings.Repeat("李", text.LineBytes/3), text.Line(strings.Repeat("李", 999)))
}

func FuzzClean(f *testing.F) {
	for _, name := range goodNames {
		f.Add(name)
	}
	for name := range badNames {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, s string) {
		name, line := text.Name(s), text.Line(s)
		require.Equal(t, name, text.Name(name))
		require.Equal(t, line, text.Line(line))
		require.LessOrEqual(t, len(name), text.NameBytes)
		require.LessOrEqual(t, len(line), text.LineBytes)
		require.LessOrEqual(t, uniseg.StringWidth(name), text.NameWidth)
		require.Equal(t, name == "", uniseg.StringWidth(name) == 0)
		require.True(t, utf8.ValidString(name+line))
		for _, r := range name + line {
			require.False(t, unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp), "%U", r)
		}
	})
}

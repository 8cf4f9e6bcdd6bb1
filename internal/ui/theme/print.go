package theme

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Print draws as much of text as fits in width columns, and returns the columns used.
// It parses no tags and passes no control characters, so any text is safe.
func Print(screen tcell.Screen, x, y, width int, style tcell.Style, text string) int {
	used := 0
	for cluster, w := range Clusters(text) {
		if used+w > width {
			break
		}
		screen.Put(x+used, y, cluster, style)
		used += w
	}
	return used
}

// Width returns the columns that [Print] needs for text.
func Width(text string) (width int) {
	for _, w := range Clusters(text) {
		width += w
	}
	return width
}

// Clusters yields each character of text that is safe to draw, and its width in columns.
func Clusters(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest := text; rest != ""; {
			cluster, width := rest[:1], 1
			if rest[0] >= ' ' && rest[0] <= '~' && (len(rest) == 1 || rest[1] < utf8.RuneSelf) {
				rest = rest[1:]
			} else {
				cluster, rest, width, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
				if width == 0 || !utf8.ValidString(cluster) || strings.ContainsFunc(cluster, isControl) {
					continue
				}
			}
			if !yield(cluster, width) {
				return
			}
		}
	}
}

func isControl(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

var asciiFor = map[rune]string{
	'·': "-", '…': "...", '×': "x", '–': "-", '—': "-", '‘': "'", '’': "'", '“': `"`, '”': `"`,
	'←': "left", '→': "right", '↑': "up", '↓': "down", '•': "*", '±': "+/-", 'ß': "ss", 'µ': "u",
}

// Plain returns text as this theme may draw it. In an ASCII theme accents are dropped,
// and a character with no ASCII form becomes a question mark.
func (t *Theme) Plain(text string) string {
	if !t.ASCII || !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	var out strings.Builder
	for cluster := range Clusters(text) {
		base, _ := utf8.DecodeRuneInString(norm.NFD.String(cluster))
		if like, ok := asciiFor[base]; ok {
			out.WriteString(like)
		} else if base <= unicode.MaxASCII {
			out.WriteRune(base)
		} else {
			out.WriteByte('?')
		}
	}
	return out.String()
}

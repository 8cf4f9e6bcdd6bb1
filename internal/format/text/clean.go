// Package text makes text from outside safe to use: what players type, and files as
// their editors save them.
package text

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

const (
	// NameBytes and NameWidth limit a name of a player, room, map or server.
	NameBytes = 64
	NameWidth = 24
	// LineBytes limits a line of chat or a notice.
	LineBytes = 400

	// clusterBytes fits the longest emoji sequence, and stops towers of accents.
	clusterBytes = 40

	blankBraille = '\u2800'
)

// Line returns s as one line of at most LineBytes that is safe to print.
func Line(s string) string { return clean(s, LineBytes, LineBytes) }

// Name returns s as a name that is safe to print. It is empty if nothing would show.
func Name(s string) string { return clean(s, NameBytes, NameWidth) }

// clean repeats until nothing changes, since what it drops can leave new neighbours. So a
// client that cleans what the server has cleaned shows the same text.
func clean(s string, bytes, width int) string {
	for {
		cleaned := Fit(printable(s), bytes, width)
		if cleaned == s {
			return s
		}
		s = cleaned
	}
}

// Fit cuts s between characters, to at most the given bytes and terminal columns.
func Fit(s string, bytes, width int) string {
	var out strings.Builder
	for state := -1; s != ""; {
		var cluster string
		var w int
		cluster, s, w, state = uniseg.FirstGraphemeClusterInString(s, state)
		if w == 0 || len(cluster) > clusterBytes {
			continue
		}
		width -= w
		if width < 0 || out.Len()+len(cluster) > bytes {
			break
		}
		out.WriteString(cluster)
	}
	return strings.TrimSpace(out.String())
}

// printable drops what a terminal would obey, what reorders text and what does not show.
// It keeps the joiners, which emoji and several scripts need, except after ASCII: there
// they could only make two names look alike.
func printable(s string) string {
	var last rune
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || r == blankBraille:
			r = ' '
		case (r == '\u200c' || r == '\u200d') && last > unicode.MaxASCII:
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
			return -1
		}
		last = r
		return r
	}, s))
}

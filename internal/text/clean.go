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
)

// Line returns s as one line of at most LineBytes that is safe to print.
func Line(s string) string { return Fit(printable(s), LineBytes, LineBytes) }

// Name returns s as a name that is safe to print. It is empty if nothing would show.
func Name(s string) string { return Fit(printable(s), NameBytes, NameWidth) }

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
		if width -= w; width < 0 || out.Len()+len(cluster) > bytes {
			break
		}
		out.WriteString(cluster)
	}
	return strings.TrimSpace(out.String())
}

// printable drops what a terminal would obey and what reorders text. It keeps the
// joiners, which emoji and several scripts need.
func printable(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200c' || r == '\u200d':
			return r
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, s))
}

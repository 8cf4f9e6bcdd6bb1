package canvas

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A Char is one character of the terminal. It is small and has no pointer, because most of a
// picture's time goes to copying and comparing them all.
type Char struct {
	// content has no text for pixels. The background of text is top.
	content         content
	fg, top, bottom theme.RGB
}

// content is a character's text, and flags above it. Text is a rune, or firstCluster plus an
// index into the canvas's clusters.
type content uint32

const (
	bold content = 1 << (24 + iota)
	// wide text takes the next character too, which is then covered.
	wide
	covered
	// occupied marks a snake, a wall or an item, which a label must not hide.
	occupied

	textBits     = bold - 1
	firstCluster = unicode.MaxRune + 1
	// maxClusters is how many are kept from one picture to the next.
	maxClusters = 256
)

func (char *Char) is(flag content) bool { return char.content&flag != 0 }

// when returns a flag or nothing.
func (flag content) when(set bool) content {
	if set {
		return flag
	}
	return 0
}

// pack returns the content of one character of text.
func (c *Canvas) pack(text string) content {
	if r, n := utf8.DecodeRuneInString(text); n == len(text) {
		return content(r)
	}
	i := slices.Index(c.clusters, text)
	if i < 0 {
		i, c.clusters = len(c.clusters), append(c.clusters, text)
	}
	return content(firstCluster + i)
}

// text is empty for pixels.
func (c *Canvas) text(char *Char) string {
	switch text := char.content & textBits; {
	case text == 0:
		return ""
	case text < firstCluster:
		return string(rune(text))
	default:
		return c.clusters[text-firstCluster]
	}
}

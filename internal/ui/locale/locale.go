// Package locale reads from a player's environment what their terminal can show, and how it
// encodes what they type. tcell's own reading goes by exact spellings, and by the process's environment.
package locale

import (
	"cmp"
	"slices"
	"strings"

	_ "github.com/gdamore/tcell/v2" // so that its init runs before ours
	"github.com/rivo/uniseg"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// Under RUNEWIDTH_EASTASIAN, tcell doubles widths for the whole process. A server would then
// cut names short, and break the picture of every SSH player.
func init() { uniseg.EastAsianAmbiguousWidth = 1 }

// A Locale says how to talk to a terminal. The zero value is for UTF-8.
type Locale struct {
	// ASCII is set if nothing else may be drawn.
	ASCII bool
	// Keyboard is the encoding of what is typed, or nil for UTF-8.
	Keyboard encoding.Encoding
}

var (
	punctuation = strings.NewReplacer("-", "", "_", "")
	// labels has the codesets that package htmlindex does not know without their punctuation.
	labels = map[string]string{
		"koi8r": "koi8-r", "koi8u": "koi8-u", "eucjp": "euc-jp", "euckr": "euc-kr", "euccn": "gbk",
		"big5hkscs": "big5", "shiftjis": "sjis", "tis620": "tis-620", "iso885916": "iso-8859-16",
	}
)

// Of reads LANGUAGE[_TERRITORY][.CODESET][@MODIFIER] from the first variable that is set.
// With no codeset it takes UTF-8, as nearly every terminal does.
func Of(getenv func(string) string) (l Locale) {
	name, modifier, _ := strings.Cut(strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"))), "@")
	language, codeset, _ := strings.Cut(punctuation.Replace(strings.TrimSpace(name)), ".")
	if codeset == "" && modifier == "euro" {
		codeset = "iso885915"
	}
	if codeset != "" && codeset != "utf8" {
		l.ASCII = true
		l.Keyboard, _ = htmlindex.Get(cmp.Or(labels[codeset], codeset)) // an unknown one leaves UTF-8
	}
	// A terminal that draws ambiguous characters wide does so with lines and blocks too.
	wideBlocks := slices.Contains([]string{"1", "true", "yes"}, strings.ToLower(getenv("RUNEWIDTH_EASTASIAN")))
	l.ASCII = l.ASCII || wideBlocks || codeset == "" && (language == "c" || language == "posix")
	return l
}

// CharacterSet is what a screen in this locale reports.
func (l Locale) CharacterSet() string {
	if l.ASCII {
		return "US-ASCII"
	}
	return "UTF-8"
}

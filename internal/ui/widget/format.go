package widget

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// If chooses between two values, such as two wordings of a label. Both are evaluated.
func If[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Sentence starts a text with a capital, unless it starts with an address or a path.
func Sentence(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Millis formats a ping.
func Millis(d time.Duration) string { return fmt.Sprintf("%d ms", max(1, d.Milliseconds())) }

// Clock formats minutes and seconds.
func Clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

package hostport

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var (
	// wrapping is what a chat or a sentence puts around an address. A dot may end a host's name, but no number.
	wrapping    = regexp.MustCompile(`^[\s"'` + "`" + `<(\p{Pi}\p{Pf}„「]*(?:snake-client +)?|[\s"'` + "`" + `>)\p{Pi}\p{Pf}」,/][\s.,]*$`)
	numberStop  = regexp.MustCompile(`(^[\d.]+\d|:\d+)\.$`)
	spacedColon = regexp.MustCompile(` *: *`)
	// commas are what the keypad's point types in most of Europe.
	commas = regexp.MustCompile(`^\d+[.,]\d+[.,]\d+[.,]\d+(:|$)`)
)

// plain returns an address as a US keyboard would have typed it, with nothing around it.
func plain(typed string) string {
	s := norm.NFKC.String(strings.Map(plainRune, typed))
	for before := ""; s != before; {
		before, s = s, numberStop.ReplaceAllString(wrapping.ReplaceAllString(s, ""), "$1")
	}
	s = spacedColon.ReplaceAllString(s, ":")
	if commas.MatchString(s) {
		return strings.ReplaceAll(s, ",", ".")
	}
	return s
}

func plainRune(r rune) rune {
	switch {
	case r == '。' || r == '｡':
		return '.'
	case unicode.Is(unicode.Cf, r): // such as the marks of direction in a chat that reads from the right
		return -1
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsDigit(r): // each script's run from 0 to 9
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	return r
}

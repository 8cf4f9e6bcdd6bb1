package tomlfile

import (
	"fmt"
	"regexp"
	"strings"
)

// Package toml keeps the whole dotted name of every key and of each table around it, so without
// these limits a small file can take all memory. A history that is full has 18,000 values.
const (
	maxKeyParts = 8
	maxKeyBytes = 256
	maxNesting  = 8
	maxValues   = 20_000
)

// token matches a string, a comment or a mark. A string that is not closed ends with its line or the file.
var token = regexp.MustCompile(`(?s)"""(?:\\.|.)*?(?:"{3,5}|\z)|'''.*?(?:'{3,5}|\z)|"(?:\\[^\n]|[^"\n])*"?|'[^'\n]*'?|#[^\n]*|[\[\]{}.,=\n]`)

// outline checks the limits, and returns the index of the line on which each statement begins.
func (f *File) outline(source string) (statements []int, err error) {
	var line, first, nesting, values, dots, wordAt int // a word runs from one mark to the next, dots apart
	stated, header := false, false
	for at := 0; ; {
		span := token.FindStringIndex(source[at:])
		if span == nil {
			return statements, nil
		}
		mark, word := source[at+span[0]:at+span[1]], source[wordAt:at+span[0]]
		at += span[1]
		if !stated && (mark == "=" || mark == "[") {
			statements, stated, header = append(statements, first), true, mark == "["
		}
		key := mark == "=" || mark == "]" && header
		switch mark {
		case ".":
			dots++
		case "[", "{":
			nesting++
		case "]", "}":
			nesting = max(0, nesting-1)
		}
		if key || mark == "," {
			values++
		}
		switch {
		case dots >= maxKeyParts:
			return nil, f.errorAt(line+1, fmt.Sprintf("a key may have at most %d parts with dots between them; text goes in quotes", maxKeyParts))
		case key && len(strings.TrimSpace(word)) > maxKeyBytes:
			return nil, f.errorAt(line+1, fmt.Sprintf("a key may have at most %d bytes", maxKeyBytes))
		case nesting > maxNesting:
			return nil, f.errorAt(line+1, fmt.Sprintf("lists and tables may be at most %d deep", maxNesting))
		case values > maxValues:
			return nil, f.errorAt(line+1, fmt.Sprintf("a file may have at most %d values", maxValues))
		}
		line += strings.Count(mark, "\n")
		if mark == "\n" && nesting == 0 {
			first, stated = line, false
		}
		if strings.Contains("[]{},=\n", mark) {
			dots, wordAt = 0, at
		}
	}
}

// Comment returns the comment at the end of a line, with its "#", or "" if there is none.
func Comment(line string) string {
	if tokens := token.FindAllString(line, -1); len(tokens) > 0 && tokens[len(tokens)-1][0] == '#' {
		return tokens[len(tokens)-1]
	}
	return ""
}

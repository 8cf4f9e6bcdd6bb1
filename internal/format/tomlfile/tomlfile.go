// Package tomlfile reads the TOML files that people edit by hand: a server's config, a
// player's settings and themes. It accepts any usual encoding, ignores the case and hyphens
// of keys, and gives every error its file and line.
package tomlfile

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/snakewire/snakewire/internal/format/text"
)

// A File is a document whose syntax is correct. Its Value is the top-level table.
type File struct {
	Value
	name  string
	lines []string
	// statements are the indexes of the lines on which one begins.
	statements []int
	order      map[string]int // of dotted keys, by where each first appears
}

// A Hint rewords the message of a syntax error, given the line that has it.
type Hint func(line, message string) string

// Parse reads the contents of the file called name. The hint may be nil. All errors of this
// package are a *text.FileError.
func Parse(name string, data []byte, hint Hint) (*File, error) {
	source := strings.TrimRight(text.DecodeFile(data), "\x1a") // the end mark of old Windows tools
	f := &File{name: name, lines: strings.SplitAfter(source, "\n"), order: map[string]int{}}
	// Text copied from a web page has no-break spaces. Those in quotes are kept.
	for i, line := range f.lines {
		quote := strings.IndexAny(line+`"`, `"'`)
		f.lines[i] = strings.ReplaceAll(line[:quote], "\u00a0", " ") + line[quote:]
	}
	source = strings.Join(f.lines, "")
	var err error
	if f.statements, err = f.outline(source); err != nil {
		return nil, err
	}
	var top table
	meta, err := toml.Decode(source, &top)
	if err != nil {
		syntax, _ := errors.AsType[toml.ParseError](err)
		line := max(1, syntax.Position.Line)
		if hint != nil {
			syntax.Message = hint(f.lines[min(line, len(f.lines))-1], syntax.Message)
		}
		return nil, f.errorAt(line, syntax.Message)
	}
	for i, key := range meta.Keys() {
		for ; len(key) > 0 && f.order[strings.Join(key, ".")] == 0; key = key[:len(key)-1] {
			f.order[strings.Join(key, ".")] = i + 1
		}
	}
	f.Value = Value{file: f, data: top}
	return f, nil
}

func (f *File) errorAt(line int, cause string) error {
	return &text.FileError{File: f.name, Line: line, Cause: text.Line(cause)}
}

// typeError matches what package toml says of a value of the wrong type.
var typeError = regexp.MustCompile(`^toml: line (\d+) \(last key "(.*?)"\): (.*)`)

// Decode fills a struct. A key that it has no field for is skipped, or if strict is an error.
func Decode[T any](f *File, into *T, strict bool) error {
	meta, err := toml.Decode(strings.Join(f.lines, ""), into)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return f.errorAt(max(1, syntax.Position.Line), syntax.Message)
	}
	if err != nil {
		if m := typeError.FindStringSubmatch(err.Error()); m != nil {
			line, _ := strconv.Atoi(m[1])
			return f.errorAt(line, m[2]+": "+m[3])
		}
		return f.errorAt(1, err.Error())
	}
	if unknown := meta.Undecoded(); strict && len(unknown) > 0 {
		return f.errorAt(f.lineOfKey(unknown[0]), "there is no setting "+strconv.Quote(unknown[0].String()))
	}
	return nil
}

// lineOfKey finds the first use of a key that may be inside a list.
func (f *File) lineOfKey(key toml.Key) int {
	v := f.Value
	for _, name := range key {
		v = v.Get(Fold(name))
	}
	use := regexp.MustCompile(`(^|[\s{,.\["'])` + regexp.QuoteMeta(key[len(key)-1]) + `["']?\s*[=\].]`)
	line := v.Line()
	return line + max(0, slices.IndexFunc(f.lines[line-1:], use.MatchString))
}

// Encode writes a struct in the form that Decode reads.
func Encode[T any](from T) ([]byte, error) { return toml.Marshal(from) }

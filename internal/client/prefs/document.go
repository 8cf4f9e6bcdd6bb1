package prefs

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/snakewire/snakewire/internal/format/text"
)

// version is that of both files. A file that names none is of the first.
const version = 1

// An Error says what is wrong with a file, and where.
type Error struct {
	Path string
	// Line counts from 1.
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause) }

// A document is a TOML file whose syntax and version have been checked.
type document struct {
	path  string
	lines []string
	top   map[string]toml.Primitive
	meta  toml.MetaData
}

// What word processors and web pages put in place of quotes and spaces.
var typographic = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ", "\u200b", "", "\x1a", "")

func parseDocument(path string, data []byte) (*document, error) {
	content := text.DecodeFile(data)
	d := &document{path: path}
	var err error
	// Such characters are mended only when they break the file: inside a name they are meant.
	for _, content := range []string{content, typographic.Replace(content)} {
		d.lines, d.top = strings.Split(content, "\n"), nil
		if d.meta, err = toml.Decode(content, &d.top); err == nil {
			return d, d.checkVersion()
		}
	}
	return nil, d.explain(err)
}

func (d *document) checkVersion() error {
	for name, value := range d.top {
		if fold(name) != "version" {
			continue
		}
		if n, err := d.number(value); err != nil || n < 1 {
			return d.blame("", name, fmt.Errorf("version must be %d", version))
		} else if n > version {
			return d.blame("", name, fmt.Errorf("this file is of version %d, from a newer Snakewire; this one reads version %d", n, version))
		}
	}
	return nil
}

// explain gives an error of the TOML library its file and line.
func (d *document) explain(err error) error {
	var syntax toml.ParseError
	if errors.As(err, &syntax) {
		cause := syntax.Message
		if strings.HasPrefix(cause, "expected value") {
			cause += "; text needs quotes around it"
		}
		return &Error{d.path, max(1, syntax.Position.Line), text.Line(cause)}
	}
	line := 1
	_, _ = fmt.Sscanf(err.Error(), "toml: line %d", &line)
	return &Error{d.path, line, text.Line(err.Error())}
}

func (d *document) blame(table, name string, err error) error {
	return &Error{d.path, max(1, d.lineOf(table, name)), text.Line(err.Error())}
}

// lineOf returns the line that sets a name in a table, or opens a table of that name, or else 0.
func (d *document) lineOf(table, name string) int {
	in, name := "", fold(name)
	for i, line := range d.lines {
		line = strings.TrimSpace(line)
		if header, _, ok := strings.Cut(line, "]"); ok && line[0] == '[' {
			if in = fold(strings.TrimLeft(header, "[")); table == "" && in == name {
				return i + 1
			}
		} else if left, _, ok := strings.Cut(line, "="); ok {
			if left = fold(left); in == table && left == name || in == "" && left == table+"."+name {
				return i + 1
			}
		}
	}
	return 0
}

// fold spells a name one way, however it was typed.
func fold(name string) string {
	name = strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.Trim(name, "\"' \t")))
	if name == "color" {
		return "colour"
	}
	return name
}

// word reads text, or a number as it was probably meant: a name or a key such as 7.
func (d *document) word(value toml.Primitive) (string, error) {
	var word string
	var number int64
	if d.meta.PrimitiveDecode(value, &word) == nil {
		return word, nil
	} else if d.meta.PrimitiveDecode(value, &number) == nil {
		return strconv.FormatInt(number, 10), nil
	}
	return "", errors.New("must be text in quotes")
}

func (d *document) number(value toml.Primitive) (int, error) {
	word, _ := d.word(value)
	return strconv.Atoi(strings.TrimSpace(word))
}

func (d *document) truth(value toml.Primitive) (truth bool, err error) {
	if d.meta.PrimitiveDecode(value, &truth) == nil {
		return truth, nil
	}
	switch word, _ := d.word(value); fold(word) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

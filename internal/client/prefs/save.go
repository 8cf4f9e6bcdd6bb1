package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// maxBytes is several times the longest history.
const maxBytes = 1 << 20

const template = `# Snakewire's settings. The game changes this file too, and keeps your comments.
version = 1
name = ""
colour = 0 # from 1 to 32, or 0 for any
theme = ""
bell = false
reduced_motion = false
mouse = true

# Only keys that differ from the defaults, such as: up = ["up", "i"]
[keys]
`

// LoadSettings reads a settings file, which need not exist. With an error come the defaults.
func LoadSettings(path string) (Settings, error) {
	data, err := read(path)
	if err != nil {
		return Settings{}, err
	}
	return ParseSettings(path, data)
}

// ChangeSettings applies a change to the file as it is now, and touches only the lines
// that it must. A broken file is left alone.
func ChangeSettings(path string, change func(*Settings)) error {
	return rewrite(path, func(data []byte) ([]byte, error) {
		content := text.DecodeFile(data)
		if strings.TrimSpace(content) == "" {
			content = template
		}
		old, err := ParseSettings(path, []byte(content))
		if err != nil {
			return nil, err
		}
		wanted := old
		change(&wanted)
		edited := []byte(edit(content, old, wanted))
		if got, err := ParseSettings(path, edited); err == nil && slices.Equal(got.entries(), wanted.entries()) {
			return edited, nil
		}
		// The file is laid out in a way that cannot be edited line by line.
		return []byte(edit(template, Settings{}, wanted)), userfile.Write(path+".old", data)
	})
}

// An entry is one line of the settings file.
type entry struct{ table, name, value string }

func (s Settings) entries() []entry {
	entries := []entry{
		{"", "name", strconv.Quote(s.Name)},
		{"", "colour", strconv.Itoa(s.Colour)},
		{"", "theme", strconv.Quote(s.Theme)},
		{"", "bell", strconv.FormatBool(s.Bell)},
		{"", "reduced_motion", strconv.FormatBool(s.ReducedMotion)},
		{"", "mouse", strconv.FormatBool(!s.NoMouse)},
	}
	for _, e := range keymap.Table() {
		var quoted []string
		for _, key := range s.Keys.Keys(e.Action) {
			quoted = append(quoted, strconv.Quote(string(key)))
		}
		entries = append(entries, entry{"keys", string(e.Action), "[" + strings.Join(quoted, ", ") + "]"})
	}
	return entries
}

func edit(content string, old, wanted Settings) string {
	d := document{lines: strings.Split(strings.TrimRight(content, "\n"), "\n")}
	before := old.entries()
	for i, e := range wanted.entries() {
		if e != before[i] {
			d.set(e)
		}
	}
	return strings.Join(d.lines, "\n") + "\n"
}

func (d *document) set(e entry) {
	line := e.name + " = " + e.value
	keysAt := d.lineOf("", "keys")
	switch at := d.lineOf(e.table, e.name); {
	case at > 0:
		d.lines[at-1] = line + trailingComment(d.lines[at-1])
	case e.table == "" && keysAt > 0:
		d.lines = slices.Insert(d.lines, keysAt-1, line)
	case e.table != "" && keysAt == 0:
		d.lines = append(d.lines, "", "[keys]", line)
	default:
		d.lines = append(d.lines, line)
	}
}

// trailingComment starts at the first "#" that has a whole setting before it.
func trailingComment(line string) string {
	for i, r := range line {
		if r != '#' {
			continue
		}
		if _, err := parseDocument("", []byte(line[:i])); err == nil {
			return " " + line[i:]
		}
	}
	return ""
}

// read takes a file that is not there for an empty one.
func read(path string) ([]byte, error) {
	data, err := userfile.Read(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	return data, err
}

func rewrite(path string, change func([]byte) ([]byte, error)) error {
	unlock, err := userfile.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	data, err := read(path)
	if err == nil {
		data, err = change(data)
	}
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	return userfile.Write(path, data)
}

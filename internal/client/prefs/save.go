package prefs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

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

// edit changes the lines of the settings that differ, and adds those that the content lacks.
func edit(content string, old, wanted Settings) string {
	file, _ := parseFile("", []byte(content)) // the caller has parsed it
	tables := map[string]tomlfile.Value{"": file.Value, "keys": file.Get("keys")}
	lines := strings.Split(strings.TrimRight(content, "\n"), "\n")
	before, added := old.entries(), map[string][]string{}
	for i, e := range wanted.entries() {
		line, fields := e.name+" = "+e.value, tables[e.table].Fields()
		switch found := slices.IndexFunc(fields, func(v tomlfile.Value) bool { return nameOf(v) == e.name }); {
		case e == before[i]:
		case found >= 0:
			at := fields[found].Line() - 1
			lines[at] = strings.TrimSpace(line + " " + tomlfile.Comment(lines[at]))
		default:
			added[e.table] = append(added[e.table], line)
		}
	}
	keysAt := len(lines)
	if tables["keys"].Kind() != tomlfile.Missing {
		keysAt = tables["keys"].Line() - 1
	} else if len(added["keys"]) > 0 {
		lines = append(lines, "", "[keys]")
	}
	return strings.Join(slices.Concat(lines[:keysAt], added[""], lines[keysAt:], added["keys"]), "\n") + "\n"
}

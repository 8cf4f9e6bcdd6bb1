package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/snakewire/snakewire/internal/format/text"
)

// A table is one of TOML's, as its decoder gives it.
type table = map[string]any

// A place is the way to a value: keys, and indexes in digits.
type place []string

func (p place) then(step string) place { return append(slices.Clip(p), step) }

// A file is a config that is sound TOML.
type file struct {
	name  string
	lines []string
	top   table
}

func parse(name string, data []byte) (*file, error) {
	source := strings.TrimRight(text.DecodeFile(data), "\x1a") // the end mark of old Windows tools
	f := &file{name: name, lines: strings.SplitAfter(source, "\n")}
	// Text copied from a web page has spaces that only look like the plain one.
	for i, line := range f.lines {
		key, rest := line, ""
		if quote := strings.IndexAny(line, `"'`); quote >= 0 {
			key, rest = line[:quote], line[quote:]
		}
		f.lines[i] = strings.ReplaceAll(key, "\u00a0", " ") + rest
	}
	if _, err := toml.Decode(strings.Join(f.lines, ""), &f.top); err != nil {
		syntax, _ := errors.AsType[toml.ParseError](err)
		return nil, fmt.Errorf("%s:%d: %s", name, max(1, syntax.Position.Line), text.Line(f.explain(syntax)))
	}
	return f, nil
}

func (f *file) explain(e toml.ParseError) string {
	line := f.lines[min(max(1, e.Position.Line), len(f.lines))-1]
	_, value, assigns := strings.Cut(line, "=")
	switch {
	case strings.ContainsAny(line, "“”‘’") && !strings.ContainsAny(line, `"'`):
		return `the quotes here are curly; use plain ones (")`
	case strings.Contains(e.Message, "escape"):
		return e.Message + "; put a path with backslashes in single quotes"
	case assigns && strings.TrimSpace(value) != "" && !strings.ContainsAny(value, `"'[{`) && !strings.Contains(e.Message, "already"):
		return e.Message + `; anything but a whole number, true or false goes in quotes, as in tick = "100ms"`
	}
	return e.Message
}

func (f *file) refuse(at place, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.name, f.lineOf(at), text.Line(fmt.Sprintf(format, args...)))
}

// lineOf finds the line that begins a value, which package toml does not tell: it follows
// the longest start of the file that is sound and lacks the value.
func (f *file) lineOf(at place) int {
	soundStart := func(lines int) (top table, length int) {
		for ; lines > 0; lines-- {
			top = nil
			if _, err := toml.Decode(strings.Join(f.lines[:lines], ""), &top); err == nil {
				break
			}
		}
		return top, lines
	}
	with := sort.Search(len(f.lines), func(lines int) bool {
		top, _ := soundStart(lines)
		return holds(top, at)
	})
	_, without := soundStart(max(0, with-1))
	return without + 1
}

func holds(t table, at place) bool {
	value, found := t[at[0]]
	if !found || len(at) == 1 {
		return found
	}
	if inner, ok := value.(table); ok {
		return holds(inner, at[1:])
	}
	list, _ := tables(value)
	i, _ := strconv.Atoi(at[1])
	return i < len(list) && (len(at) == 2 || holds(list[i], at[2:]))
}

// tables returns a list of tables, whether it was written with [[headers]] or inline.
func tables(value any) (list []table, ok bool) {
	if list, ok = value.([]table); ok {
		return list, true
	}
	items, ok := value.([]any)
	for _, item := range items {
		t, ok := item.(table)
		if !ok {
			return nil, false
		}
		list = append(list, t)
	}
	return list, ok
}

// plain forgives a key its capitals and hyphens.
func plain(key string) string { return strings.ToLower(strings.ReplaceAll(key, "-", "_")) }

// find returns the spelling that a table has for a key.
func find(t table, key string) (written string, found bool) {
	for written := range t {
		if plain(written) == key {
			return written, true
		}
	}
	return "", false
}

func (f *file) applyTop(settings []setting) error {
	if key, found := find(f.top, "version"); found {
		if n, err := strconv.Atoi(fmt.Sprint(f.top[key])); err != nil || n < 1 {
			return f.refuse(place{key}, "version must be a whole number; this release writes %d", version)
		} else if n > version {
			return f.refuse(place{key}, "the config is version %d, and this release reads up to %d; upgrade Snakewire", n, version)
		}
	}
	sections := []string{"log", "limits"}
	if err := f.apply(f.top, nil, section(settings, ""), append(sections, "rooms", "version")...); err != nil {
		return err
	}
	for _, name := range sections {
		if key, found := find(f.top, name); found {
			t, ok := f.top[key].(table)
			if !ok {
				return f.refuse(place{key}, "%s must be a section, headed [%s]", key, name)
			}
			if err := f.apply(t, place{key}, section(settings, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// section returns the settings under a heading, by their keys there.
func section(settings []setting, name string) (found []setting) {
	for _, s := range settings {
		if heading, key, dotted := strings.Cut(s.key, "."); dotted && heading == name || !dotted && name == "" {
			if dotted {
				s.key = key
			}
			found = append(found, s)
		}
	}
	return found
}

// apply gives a table's values to settings, in the settings' order. Any other key is an
// error unless it is among those that the caller reads itself.
func (f *file) apply(t table, at place, settings []setting, others ...string) error {
	var known []string
	for _, s := range settings {
		known = append(known, s.key)
	}
	known = append(known, others...)
	seen := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if !slices.Contains(known, plain(key)) {
			return f.refuse(at.then(key), "there is no setting %q %s; there are %s", key, at.describe(), strings.Join(known, ", "))
		}
		if other, twice := seen[plain(key)]; twice {
			return f.refuse(at.then(key), "%s is also set as %s", key, other)
		}
		seen[plain(key)] = key
	}
	for _, s := range settings {
		if key, found := seen[s.key]; found {
			if err := give(s, t[key]); err != nil {
				return f.refuse(at.then(key), "%s: %v", key, err)
			}
		}
	}
	return nil
}

func (p place) describe() string {
	keys := slices.DeleteFunc(slices.Clone(p), func(step string) bool { _, err := strconv.Atoi(step); return err == nil })
	if len(keys) == 0 {
		return "at the top of the file"
	}
	return "under [" + strings.Join(keys, ".") + "]"
}

func give(s setting, value any) error {
	switch value := value.(type) {
	case string:
		return s.set(value)
	case int64, float64, bool:
		if !s.quoted {
			return s.set(fmt.Sprint(value))
		}
	case table, []table, []any:
		return errors.New("it must be one value, and not a list or a section")
	}
	return errors.New("it must be text in quotes")
}

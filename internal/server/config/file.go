package config

import (
	"errors"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/internal/format/tomlfile"
)

// syntaxHint names the usual mistakes behind a syntax error.
func syntaxHint(line, message string) string {
	_, value, assigns := strings.Cut(line, "=")
	switch {
	case strings.ContainsAny(line, "“”‘’") && !strings.ContainsAny(line, `"'`):
		return `the quotes here are curly; use plain ones (")`
	case strings.Contains(message, "escape"):
		return message + "; put a path with backslashes in single quotes"
	case assigns && strings.TrimSpace(value) != "" && !strings.ContainsAny(value, `"'[{`) && !strings.Contains(message, "already"):
		return message + `; anything but a whole number, true or false goes in quotes, as in tick = "100ms"`
	}
	return message
}

// applyFile sets all that the file has outside its rooms.
func applyFile(top tomlfile.Value, settings []setting) error {
	if v := top.Get("version"); v.Kind() != tomlfile.Missing {
		if n, err := v.Int(); err != nil || n < 1 {
			return v.Errorf("version must be a whole number; this release writes %d", version)
		} else if n > version {
			return v.Errorf("the config is version %d, and this release reads up to %d; upgrade Snakewire", n, version)
		}
	}
	sections := []string{"log", "history", "limits"}
	if err := applyTable(top, section(settings, ""), append(sections, "rooms", "version")...); err != nil {
		return err
	}
	for _, name := range sections {
		table := top.Get(name)
		if table.Kind() != tomlfile.Table && table.Kind() != tomlfile.Missing {
			return table.Errorf("%s must be a section, headed [%s]", table.Key, name)
		}
		if err := applyTable(table, section(settings, name+".")); err != nil {
			return err
		}
	}
	return nil
}

// section returns the settings whose keys are prefix and one more word, keyed by that word.
func section(settings []setting, prefix string) (found []setting) {
	for _, s := range settings {
		if key, ok := strings.CutPrefix(s.key, prefix); ok && !strings.Contains(key, ".") {
			s.key = key
			found = append(found, s)
		}
	}
	return found
}

// applyTable gives a table's values to settings, in the settings' order. Any other key is an
// error unless it is among those that the caller reads itself.
func applyTable(table tomlfile.Value, settings []setting, others ...string) error {
	var known []string
	for _, s := range settings {
		known = append(known, s.key)
	}
	known = append(known, others...)
	where := "at the top of the file"
	if table.Dotted != "" {
		where = "under [" + table.Dotted + "]"
	}
	given, fields := map[string]tomlfile.Value{}, table.Fields()
	slices.SortFunc(fields, func(a, b tomlfile.Value) int { return strings.Compare(a.Key, b.Key) })
	for _, field := range fields {
		key := tomlfile.Fold(field.Key)
		if !slices.Contains(known, key) {
			return field.Errorf("there is no setting %q %s; there are %s", field.Key, where, strings.Join(known, ", "))
		}
		if other, twice := given[key]; twice {
			return field.Errorf("%s is also set as %s", field.Key, other.Key)
		}
		given[key] = field
	}
	for _, s := range settings {
		if err := s.setFrom(given[s.key]); err != nil {
			return given[s.key].Errorf("%s: %v", given[s.key].Key, err)
		}
	}
	return nil
}

func (s setting) setFrom(v tomlfile.Value) error {
	switch kind := v.Kind(); {
	case kind == tomlfile.Missing:
		return nil
	case kind == tomlfile.List && s.setList != nil:
		var items []string
		for _, item := range v.Items() {
			if item.Kind() != tomlfile.Text {
				return errors.New("each of them must be text in quotes")
			}
			items = append(items, item.String())
		}
		return s.setList(items)
	case kind == tomlfile.List || kind == tomlfile.Table:
		return errors.New("it must be one value, and not a list or a section")
	case kind == tomlfile.Date || s.quoted && kind != tomlfile.Text:
		return errors.New("it must be text in quotes")
	}
	return s.set(v.String())
}

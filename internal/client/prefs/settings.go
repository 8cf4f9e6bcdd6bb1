// Package prefs keeps what a player has chosen and done: the settings, which people also
// edit by hand, the history of recent servers, offline games and personal bests, and the record.
package prefs

import (
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
)

// Settings are a player's choices. The zero value is the defaults.
type Settings struct {
	// Name is empty until the player has chosen one.
	Name string
	// Colour counts from 1. With 0, the room picks.
	Colour int
	// Theme is empty for the default.
	Theme         string
	Bell          bool
	ReducedMotion bool
	// NoMouse leaves the mouse to the terminal, for selecting text.
	NoMouse bool
	Keys    keymap.Bindings
}

// ParseSettings reads a settings file. Its error is a *text.FileError.
func ParseSettings(path string, data []byte) (s Settings, err error) {
	file, err := parseFile(path, data)
	if err != nil {
		return s, err
	}
	for _, field := range file.Fields() {
		if err := s.set(field); err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

// nameOf spells a field's key one way, however it was typed.
func nameOf(field tomlfile.Value) string {
	if name := tomlfile.Fold(field.Key); name != "color" {
		return name
	}
	return "colour"
}

func (s *Settings) set(v tomlfile.Value) (err error) {
	switch nameOf(v) {
	case "version":
	case "name":
		s.Name, err = parseText(v, "name")
		s.Name = text.Name(s.Name)
	case "theme":
		s.Theme, err = parseText(v, "theme")
	case "colour":
		s.Colour, err = v.Int()
		if err != nil || s.Colour < 0 || s.Colour > game.Colours {
			return v.Errorf("colour must be a number from 1 to %d, or 0 for any", game.Colours)
		}
	case "bell":
		s.Bell, err = parseBool(v)
	case "reduced_motion":
		s.ReducedMotion, err = parseBool(v)
	case "mouse":
		s.NoMouse, err = parseBool(v)
		s.NoMouse = !s.NoMouse
	case "keys":
		s.Keys, err = parseKeys(v)
	default:
		return v.Errorf("there is no setting %q: there are name, colour, theme, bell, reduced_motion, mouse and [keys]", nameOf(v))
	}
	return err
}

// parseText also takes a number without quotes, since a name or a key may be 7.
func parseText(v tomlfile.Value, what string) (string, error) {
	if v.Kind() != tomlfile.Text && v.Kind() != tomlfile.Integer {
		return "", v.Errorf("%s must be text in quotes", what)
	}
	return v.String(), nil
}

func parseBool(v tomlfile.Value) (bool, error) {
	switch tomlfile.Fold(v.String()) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, v.Errorf("%s must be true or false", nameOf(v))
}

// parseKeys lets a key that the file names displace a default, but not another of the file's.
func parseKeys(table tomlfile.Value) (bound keymap.Bindings, err error) {
	if table.Kind() != tomlfile.Table {
		return nil, table.Errorf("keys must be a table: write [keys] on a line of its own")
	}
	inFile := map[keymap.Action]bool{}
	for _, field := range table.Fields() {
		keys, err := parseKeyList(field)
		if err != nil {
			return nil, err
		}
		action := keymap.Action(nameOf(field))
		changed, displaced, err := bound.With(action, keys...)
		if err != nil {
			return nil, field.Errorf("%v", err)
		}
		for _, other := range displaced {
			if inFile[other.Action] {
				return nil, field.Errorf("%s and %s have a key in common", other.Action, action)
			}
		}
		bound, inFile[action] = changed, true
	}
	if len(bound) == 0 {
		return nil, nil
	}
	return bound, nil
}

func parseKeyList(field tomlfile.Value) (keys []keymap.Key, err error) {
	items := field.Items()
	if field.Kind() != tomlfile.List {
		items = []tomlfile.Value{field}
	}
	for _, item := range items {
		name, err := parseText(item, "a key")
		if err != nil {
			return nil, err
		}
		key, err := keymap.Parse(name)
		if err != nil {
			return nil, item.Errorf("%v", err)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

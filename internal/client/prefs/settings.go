// Package prefs keeps what a player has chosen and done: the settings, which people also
// edit by hand, and the history of recent servers, offline games and personal bests.
package prefs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/format/text"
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

// ParseSettings reads a settings file. Its error is an *Error.
func ParseSettings(path string, data []byte) (Settings, error) {
	doc, err := parseDocument(path, data)
	if err != nil {
		return Settings{}, err
	}
	var s Settings
	for _, name := range doc.inOrder("", doc.top) {
		if fold(name) == "keys" {
			if s.Keys, err = parseKeys(doc, doc.top[name]); err != nil {
				return Settings{}, err
			}
		} else if err := s.set(doc, fold(name), doc.top[name]); err != nil {
			return Settings{}, doc.blame("", name, err)
		}
	}
	return s, nil
}

func (s *Settings) set(doc *document, name string, value toml.Primitive) (err error) {
	switch name {
	case "version":
	case "name":
		s.Name, err = doc.word(value)
		s.Name = text.Name(s.Name)
	case "theme":
		s.Theme, err = doc.word(value)
	case "colour":
		if s.Colour, err = doc.number(value); err != nil || s.Colour < 0 || s.Colour > game.Colours {
			return fmt.Errorf("colour must be a number from 1 to %d, or 0 for any", game.Colours)
		}
	case "bell":
		s.Bell, err = doc.truth(value)
	case "reduced_motion":
		s.ReducedMotion, err = doc.truth(value)
	case "mouse":
		s.NoMouse, err = doc.truth(value)
		s.NoMouse = !s.NoMouse
	default:
		return fmt.Errorf("there is no setting %q: there are name, colour, theme, bell, reduced_motion, mouse and [keys]", name)
	}
	if err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	return nil
}

// parseKeys lets a key that the file names displace a default, but not another of the file's.
func parseKeys(doc *document, table toml.Primitive) (bound keymap.Bindings, err error) {
	var entries map[string]toml.Primitive
	if doc.meta.PrimitiveDecode(table, &entries) != nil || entries == nil {
		return nil, doc.blame("", "keys", errors.New("keys must be a table: write [keys] on a line of its own"))
	}
	inFile := map[keymap.Action]bool{}
	for _, name := range doc.inOrder("keys", entries) {
		action := keymap.Action(fold(name))
		list, err := parseKeyList(doc, entries[name])
		var robbed []keymap.Entry
		if err == nil {
			bound, robbed, err = bound.With(action, list...)
		}
		for _, other := range robbed {
			if inFile[other.Action] {
				err = fmt.Errorf("%s and %s have a key in common", other.Action, action)
			}
		}
		if err != nil {
			return nil, doc.blame("keys", name, err)
		}
		inFile[action] = true
	}
	if len(bound) == 0 {
		return nil, nil
	}
	return bound, nil
}

func parseKeyList(doc *document, value toml.Primitive) (list []keymap.Key, err error) {
	var items []toml.Primitive
	if doc.meta.PrimitiveDecode(value, &items) != nil {
		items = []toml.Primitive{value}
	}
	for _, item := range items {
		word, err := doc.word(item)
		if err != nil {
			return nil, fmt.Errorf("a key %w", err)
		}
		key, err := keymap.Parse(word)
		if err != nil {
			return nil, err
		}
		list = append(list, key)
	}
	return list, nil
}

// inOrder returns a table's names as the file has them, so that the first fault is the one named.
func (d *document) inOrder(table string, entries map[string]toml.Primitive) []string {
	return slices.SortedFunc(maps.Keys(entries), func(a, b string) int {
		return cmp.Or(cmp.Compare(d.lineOf(table, a), d.lineOf(table, b)), strings.Compare(a, b))
	})
}

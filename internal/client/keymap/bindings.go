package keymap

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MaxKeys is the most keys for one action.
const MaxKeys = 8

// Bindings hold the keys that a player has changed. The rest are the table's, so nil is
// the defaults. A value never changes once it is made.
type Bindings map[Action][]Key

// Keys returns those that do an action.
func (b Bindings) Keys(action Action) []Key {
	if keys, changed := b[action]; changed {
		return keys
	}
	return defaults[action]
}

var defaults = func() Bindings {
	all := Bindings{}
	for _, e := range table {
		for name := range strings.FieldsSeq(e.defaults) {
			all[e.Action] = append(all[e.Action], Key(name))
		}
	}
	return all
}()

// Hint names an action's first key, or "-" if it has none.
func (b Bindings) Hint(action Action) string {
	if keys := b.Keys(action); len(keys) > 0 {
		return keys[0].String()
	}
	return "-"
}

// Lookup finds what a key does. A key that does nothing is tried again as the US key in
// its place, so that WASD steers on any layout.
func (b Bindings) Lookup(scope Scope, key Key) (Entry, bool) {
	for _, k := range [...]Key{key, samePlace[key]} {
		var found Entry
		for _, e := range table {
			applies := e.Scope&scope != 0 && (!e.Boosts || scope&WithBoost != 0)
			if applies && (found.Action == "" || e.Boosts) && slices.Contains(b.Keys(e.Action), k) {
				found = e
			}
		}
		if found.Action != "" {
			return found, true
		}
	}
	return Entry{}, false
}

// clash reports whether two actions cannot have the same key. Pause may share one with boost, and
// gives way where there is boost: Space has always paused, and Esc does so too.
func clash(a, b Entry) bool {
	shares := a.Boosts && b.Action == Pause || b.Boosts && a.Action == Pause
	return a.Action != b.Action && a.Scope&b.Scope != 0 && !shares
}

// With returns the bindings with an action on the given keys, and the actions that had to
// give one of those keys up.
func (b Bindings) With(action Action, keys ...Key) (changed Bindings, displaced []Entry, err error) {
	i := slices.IndexFunc(table, func(e Entry) bool { return e.Action == action })
	switch {
	case i < 0:
		return b, nil, fmt.Errorf("there is no action %q", action)
	case len(keys) > MaxKeys:
		return b, nil, fmt.Errorf("%s has %d keys; the most is %d", action, len(keys), MaxKeys)
	}
	changed = Bindings{}
	maps.Copy(changed, b)
	for _, e := range table {
		had := b.Keys(e.Action)
		left := slices.DeleteFunc(slices.Clone(had), func(k Key) bool { return slices.Contains(keys, k) })
		if clash(e, table[i]) && len(left) < len(had) {
			changed[e.Action], displaced = left, append(displaced, e)
		}
	}
	changed[action] = keys
	maps.DeleteFunc(changed, func(a Action, keys []Key) bool { return slices.Equal(keys, defaults[a]) })
	return changed, displaced, nil
}

// Package keys turns a terminal's key events into the keys of package keymap.
package keys

import (
	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
)

// Of returns the key that was pressed, or the empty key if it cannot be bound.
func Of(ev *tcell.EventKey) keymap.Key {
	name := tcell.KeyNames[ev.Key()]
	switch k := ev.Key(); {
	case k == tcell.KeyRune:
		name = string(ev.Rune())
	case k >= tcell.KeyCtrlA && k <= tcell.KeyCtrlZ:
		name = string('a' + rune(k-tcell.KeyCtrlA))
	}
	key, _ := keymap.Parse(name)
	return key
}

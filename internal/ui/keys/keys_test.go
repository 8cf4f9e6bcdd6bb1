package keys

import (
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
)

func TestLeftOnAnyLayoutAndWithAnyModifier(t *testing.T) {
	events := []*tcell.EventKey{
		tcell.NewEventKey(tcell.KeyLeft, 0, tcell.ModShift|tcell.ModCtrl),
		tcell.NewEventKey(tcell.KeyRune, 'a', tcell.ModAlt),
		tcell.NewEventKey(tcell.KeyRune, 'a', tcell.ModCtrl),
	}
	for _, r := range "aAqQфФαשشㅁฟａＡ" {
		events = append(events, tcell.NewEventKey(tcell.KeyRune, r, 0))
	}
	for _, ev := range events {
		e, _ := keymap.Bindings(nil).Lookup(keymap.Alone, Of(ev))
		assert.Equal(t, game.Left, e.Dir, ev.Name())
	}
}

func TestSpecialKeysHaveTheNamesOfTheSettingsFile(t *testing.T) {
	for key, want := range map[tcell.Key]keymap.Key{
		tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
		tcell.KeyTab: "tab", tcell.KeyBackspace: "backspace", tcell.KeyDelete: "delete", tcell.KeyInsert: "insert",
		tcell.KeyHome: "home", tcell.KeyEnd: "end", tcell.KeyPgUp: "pgup", tcell.KeyPgDn: "pgdn",
		tcell.KeyF1: "f1", tcell.KeyF12: "f12", tcell.KeyF13: "", tcell.KeyEnter: "", tcell.KeyEscape: "",
	} {
		assert.Equal(t, want, Of(tcell.NewEventKey(key, 0, 0)))
	}
}

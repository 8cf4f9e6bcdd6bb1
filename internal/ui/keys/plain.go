package keys

import (
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// keypadMoves are what the keypad's digits do when they are not text, as its keys are marked.
var keypadMoves = [...]tcell.Key{
	tcell.KeyInsert, tcell.KeyEnd, tcell.KeyDown, tcell.KeyPgDn, tcell.KeyLeft,
	tcell.KeyClear, tcell.KeyRight, tcell.KeyHome, tcell.KeyUp, tcell.KeyPgUp,
}

// onKeypad is how a [Filter] marks the keypad's keys.
const onKeypad = tcell.ModHyper

// Plain returns a key as a US keyboard's main block would send it. The keypad's digits move, unless
// text is being typed. Ctrl with a letter of another script is Ctrl with the letter in its place.
func Plain(ev *tcell.EventKey, typing bool) *tcell.EventKey {
	switch digit := strings.IndexRune("0123456789", ev.Rune()); {
	case ev.Key() != tcell.KeyRune:
	case ev.Modifiers()&onKeypad != 0 && digit >= 0 && !typing:
		return tcell.NewEventKey(keypadMoves[digit], 0, 0)
	case ev.Modifiers() == tcell.ModCtrl && ev.Rune() > unicode.MaxASCII:
		if us := Of(ev).InLatin(); len(us) == 1 {
			return tcell.NewEventKey(tcell.KeyRune, rune(us[0]), tcell.ModCtrl)
		}
	}
	return ev
}

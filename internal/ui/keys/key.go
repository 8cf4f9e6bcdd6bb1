package keys

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/text/width"
)

// A Key is a character in lower case, or a name such as "up". It ignores Caps Lock and
// modifiers. The empty Key is one that cannot be bound.
type Key string

var named = func() map[tcell.Key]Key {
	names := map[tcell.Key]Key{
		tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
		tcell.KeyTab: "tab", tcell.KeyBackspace: "backspace", tcell.KeyDelete: "delete", tcell.KeyInsert: "insert",
		tcell.KeyHome: "home", tcell.KeyEnd: "end", tcell.KeyPgUp: "pgup", tcell.KeyPgDn: "pgdn",
	}
	for n := range tcell.Key(12) {
		names[tcell.KeyF1+n] = Key(fmt.Sprint("f", n+1))
	}
	return names
}()

// Of returns the key that was pressed. Enter and Esc always choose and go back, so they have none.
func Of(ev *tcell.EventKey) Key {
	switch k := ev.Key(); {
	case k == tcell.KeyRune:
		return ofRune(ev.Rune())
	case k >= tcell.KeyCtrlA && k <= tcell.KeyCtrlZ:
		return ofRune('a' + rune(k-tcell.KeyCtrlA))
	default:
		return named[k]
	}
}

func ofRune(r rune) Key {
	if r == ' ' {
		return "space"
	}
	if !unicode.IsPrint(r) || r == utf8.RuneError {
		return ""
	}
	// An input method for Chinese or Japanese types wide letters.
	if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth && p.Narrow() != 0 {
		r = p.Narrow()
	}
	return Key(unicode.ToLower(r))
}

// Parse reads a key as the settings file spells it.
func Parse(s string) (Key, error) {
	if r, size := utf8.DecodeRuneInString(s); size == len(s) && ofRune(r) != "" {
		return ofRune(r), nil
	}
	k := Key(strings.ToLower(strings.TrimSpace(s)))
	for _, name := range named {
		if k == name || k == "space" {
			return k, nil
		}
	}
	return "", fmt.Errorf("%q is not a key: give one character, or a name such as up, space, tab or f2", s)
}

// String returns the key as it is printed on a keyboard.
func (k Key) String() string {
	first, size := utf8.DecodeRuneInString(string(k))
	return strings.ToUpper(string(first)) + string(k[size:])
}

// layouts pairs what other layouts type with the US keys in the same places. A terminal
// reports characters and not places, so this is the only way to tell.
var layouts = [...][2]string{
	{"йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"}, // Russian, Ukrainian
	{"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},     // Greek
	{"'קראטוןםפשדגכעיחלךזסבהנמצ", "wertyuiopasdfghjklzxcvbnm"},     // Hebrew
	{"ضصثقفغعهخحشسيیبلاتنم", "qwertyuiopasddfghjkl"},               // Arabic, Persian
	{"ㅂㅈㅉㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "qwwertyuiopasdfghjkl"},               // Korean
	{"ไฟหก้่าส", "wasdhjkl"},                                       // Thai
	{"zq", "wa"},                                                   // AZERTY
	{",oe", "wsd"},                                                 // Dvorak
}

var samePlace = func() map[Key]Key {
	places := map[Key]Key{}
	for _, layout := range layouts {
		for i, r := range []rune(layout[0]) {
			places[Key(r)] = Key(layout[1][i])
		}
	}
	return places
}()

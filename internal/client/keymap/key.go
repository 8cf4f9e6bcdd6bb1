package keymap

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A Key is a character in lower case, or a name such as "up". It ignores Caps Lock and
// modifiers. The empty Key is one that cannot be bound.
type Key string

// names are the keys that are not a character. Enter and Esc always choose and go back, so
// they cannot be bound.
var names = strings.Fields(`space up down left right tab backspace delete insert home end pgup pgdn
	f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12`)

func ofRune(r rune) Key {
	if r == ' ' || r == '\u3000' {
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
	if name := strings.ToLower(strings.TrimSpace(s)); slices.Contains(names, name) {
		return Key(name), nil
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
	{"йцукенгшщзфывапролдячсмитьіў", "qwertyuiopasdfghjklzxcvbnmso"}, // Russian, Ukrainian, Belarusian
	{"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},       // Greek
	{"'קראטוןםפשדגכעיחלךזסבהנמצ", "wertyuiopasdfghjklzxcvbnm"},       // Hebrew
	{"ضصثقفغعهخحشسيیبلاتنم", "qwertyuiopasddfghjkl"},                 // Arabic, Persian
	{"ءؤرىةطزذدپ؟", "xcvnmxcbnm?"},                                   // their bottom rows
	{"١٢٣٤٥٦٧٨۱۲۳۴۵۶۷۸", "1234567812345678"},                         // and their digits
	{"ㅂㅈㅉㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwwertyuiopasdfghjklzxcvbnm"},   // Korean
	{"ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท", "qwertyuiopasdfghjklzxcvbnm"},     // Thai
	{"ქწერტყუიოპასდფგჰჯკლზხცვბნმ", "qwertyuiopasdfghjklzxcvbnm"},     // Georgian
	{"ı", "i"},     // Turkish
	{"zq", "wa"},   // AZERTY
	{",oe", "wsd"}, // Dvorak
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

// InLatin returns a letter of another script as the US key in its place, and any other key as it is.
func (k Key) InLatin() Key {
	if us, known := samePlace[k]; known && len(k) > 1 {
		return us
	}
	return k
}

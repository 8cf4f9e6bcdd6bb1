package keys

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
)

// read names the keys that tcell makes of bytes that come in pieces of a size.
func read(t *testing.T, keyboard encoding.Encoding, typing bool, sent string, size int) string {
	var names []string
	synctest.Test(t, func(*testing.T) {
		events, filter := make(chan tcell.Event, len(sent)), NewFilter(keyboard)
		parser := tcell.NewInputProcessor(events)
		for piece := range slices.Chunk([]byte(sent), size) {
			parser.ScanUTF8(filter.Mend(time.Now(), piece))
		}
		time.Sleep(time.Second)
		for len(events) > 0 {
			ev := Plain((<-events).(*tcell.EventKey), typing)
			if name, special := tcell.KeyNames[ev.Key()]; special {
				names = append(names, name)
			} else {
				names = append(names, string(ev.Rune()))
			}
		}
	})
	return strings.Join(names, " ")
}

func TestKeysAsTerminalsSendThem(t *testing.T) {
	for sent, want := range map[string]string{
		"\x1bOx\x1bOt\x1bOr\x1bOv":     "Up Left Down Right",
		"\x1bOM\x1bOk\x1bOm\x1bOw":     "Enter + - Home",
		"\x1bOA\x1b[B\x1b[1;5C\x1bOPx": "Up Down Right F1 x",
		"Ox_]":                         "O x _ ]",
		"\x1bXw\x1b]a\x1b^s\x1b_\x03":  "X w ] a ^ s _ Ctrl-C",
		"\x1b\r":                       "Enter",
		"\x1b\x1b[A":                   "Up",
		"фω蛇🐍":                         "ф ω 蛇 🐍",
		"\xe9w\xff\ufffda":             "w a",
		// A terminal may be set to send these unasked. They are Russian, Greek and Hebrew.
		"\x1b[1089;5u\x1b[950;5u\x1b[1489;5u": "Ctrl-C Ctrl-Z Ctrl-C",
		"\x1b[57419u\x1b[27;5;99~":            "Up Ctrl-C",
	} {
		for _, size := range []int{1, len(sent)} {
			assert.Equal(t, want, read(t, nil, false, sent, size), "%q in pieces of %d", sent, size)
		}
	}
}

func TestTheKeypadTypesAnAddress(t *testing.T) {
	assert.Equal(t, "1 0 . 8 Enter", read(t, nil, true, "\x1bOq\x1bOp\x1bOn\x1bOx\x1bOM", 4))
}

func TestTwoEscapesInOnePacket(t *testing.T) {
	assert.Equal(t, "Esc Esc", read(t, nil, false, "\x1b\x1b", 2))
}

func TestALetterLongAfterEscIsALetter(t *testing.T) {
	f := NewFilter(nil)
	f.Mend(time.Unix(0, 0), []byte("\x1b"))
	assert.Equal(t, "X", string(f.Mend(time.Unix(1, 0), []byte("X"))))
}

func TestAKeyboardInAnOlderEncoding(t *testing.T) {
	assert.Equal(t, "あ Up", read(t, japanese.ShiftJIS, false, "\x82\xa0\x1bOx", 1))
}

func FuzzFilter(f *testing.F) {
	f.Add([]byte("\x1bOx\x1b\x1b\x1b]\xf0\x9f"), uint8(2))
	f.Fuzz(func(t *testing.T, data []byte, size uint8) {
		for _, filter := range []*Filter{NewFilter(nil), NewFilter(japanese.EUCJP)} {
			for piece := range slices.Chunk(data, int(size)+1) {
				assert.True(t, utf8.Valid(filter.Mend(time.Time{}, piece)))
				assert.Less(t, len(filter.partial), utf8.UTFMax)
			}
		}
	})
}

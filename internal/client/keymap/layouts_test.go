package keymap

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestEveryLayoutReachesChatAndMute(t *testing.T) {
	for _, layout := range layouts {
		assert.Len(t, layout[1], utf8.RuneCountInString(layout[0]), layout[0])
	}
	for action, typed := range map[Action]string{Chat: "сСψבؤزㅊแცｃ", Mute: "ьμצةپㅡทმ", Help: "؟？", Emote(2): "٢۲２", Pause: "зπפحㅔย\u3000"} {
		for _, r := range typed {
			entry, _ := Bindings(nil).Lookup(Alone, ofRune(r))
			assert.Equal(t, action, entry.Action, string(r))
		}
	}
}

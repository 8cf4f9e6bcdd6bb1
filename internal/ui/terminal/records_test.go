package terminal

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

func TestAConsolesKeysComeOnceEach(t *testing.T) {
	assert.EqualValues(t, 20, unsafe.Sizeof(inputRecord{}))
	stroke := func(virtualKey, char uint16, modifiers uint32) []inputRecord {
		up := inputRecord{kind: keyRecord, virtualKey: virtualKey, char: char, modifiers: modifiers, repeats: 1}
		down := up
		down.down = 1
		return []inputRecord{down, up}
	}
	const shift, altGr = 0x10, 0x9
	for want, records := range map[string][]inputRecord{
		"ф":      stroke('A', 'ф', 0),
		"A":      append(stroke(0x10, 0, shift), stroke('A', 'A', shift)...),
		"@":      stroke('Q', '@', altGr),
		"\x1b":   stroke(0x1b, 0, 0), // Wine gives it no character
		"\x1b[A": stroke(0x26, 0, enhanced),
		"\x1b[D": stroke(0x25, 0, 0), // on the keypad
		"🐍":      append(stroke(0, 0xd83d, 0), stroke(0, 0xdc0d, 0)...),
		"é":      append(stroke(0x28, 0, leftAlt), inputRecord{kind: keyRecord, virtualKey: virtualAlt, char: 'é'}),
		"":       {{kind: resizeRecord, down: 80, char: 24}},
		"www":    {{kind: keyRecord, down: 1, char: 'w', repeats: 3}},
	} {
		var reader recordReader
		var got []byte
		for _, record := range records {
			got = reader.appendKey(got, record)
		}
		assert.Equal(t, want, string(got))
	}
}

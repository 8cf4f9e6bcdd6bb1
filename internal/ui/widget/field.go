package widget

import (
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/rivo/uniseg"

	"github.com/snakewire/snakewire/internal/format/text"
)

// A Field is a line of text that is being typed. Inside it, [afterSkinTone] follows each skin tone,
// or tview would start a second line there.
type Field struct{ *tview.InputField }

// NewField returns a text field that takes at most limit bytes, and no control characters.
func NewField(limit int) *Field {
	return newField(func(typed string) bool { return len(typed) <= limit })
}

// NewNameField returns a field that takes no more than [text.Name] keeps.
func NewNameField() *Field {
	return newField(func(typed string) bool {
		return len(typed) <= text.NameBytes && uniseg.StringWidth(typed) <= text.NameWidth
	})
}

// newField says so when it refuses more. tview parses no tags in a field's text or placeholder.
// It does in a label, so set no other.
func newField(fits func(string) bool) *Field {
	field := tview.NewInputField()
	return &Field{field.SetChangedFunc(func(string) { field.SetLabel("") }).SetAcceptanceFunc(func(typed string, r rune) bool {
		if !fits(unguardSkinTones(typed)) {
			field.SetLabel("(full) ")
			return false
		}
		return !unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})}
}

// GetText returns what was typed.
func (f *Field) GetText() string { return unguardSkinTones(f.InputField.GetText()) }

// SetText replaces the text.
func (f *Field) SetText(typed string) *Field {
	f.InputField.SetText(guardSkinTones(typed))
	return f
}

// SetPlaceholder sets what an empty field shows.
func (f *Field) SetPlaceholder(shown string) *Field {
	f.InputField.SetPlaceholder(guardSkinTones(shown))
	return f
}

// SetMaskCharacter hides the text, for a password.
func (f *Field) SetMaskCharacter(mask rune) *Field {
	f.InputField.SetMaskCharacter(mask)
	return f
}

// Key edits the text.
func (f *Field) Key(ev *tcell.EventKey) {
	before := f.GetText()
	sendKey(f, ev)
	if isSkinTone(ev.Rune()) && f.GetText() != before {
		sendKey(f, tcell.NewEventKey(tcell.KeyRune, afterSkinTone, 0))
	}
}

// Field draws a text field in the first row of the area.
func (a Area) Field(field *Field, focus bool) {
	t := a.Theme
	field.SetFieldStyle(t.Style(t.Palette.Text, t.Palette.Panel)).SetPlaceholderStyle(t.Style(t.Palette.Dim, t.Palette.Panel))
	field.SetLabelStyle(t.Warning).Blur()
	if focus {
		field.Focus(func(tview.Primitive) {})
	}
	if a.W > 1 {
		a.Part(0, 0, a.W, 1).Draw(field)
	}
}

// sendKey gives a key to a tview widget.
func sendKey(to tview.Primitive, ev *tcell.EventKey) { to.InputHandler()(ev, func(tview.Primitive) {}) }

// Press returns the event of a key.
func Press(key tcell.Key) *tcell.EventKey { return tcell.NewEventKey(key, 0, 0) }

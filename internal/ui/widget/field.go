package widget

import (
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/rivo/uniseg"

	"github.com/snakewire/snakewire/internal/format/text"
)

// NewField returns a text field that takes at most limit bytes, and no control characters.
func NewField(limit int) *tview.InputField {
	return newField(func(typed string) bool { return len(typed) <= limit })
}

// NewNameField returns a field that takes no more than [text.Name] keeps.
func NewNameField() *tview.InputField {
	return newField(func(typed string) bool {
		return len(typed) <= text.NameBytes && uniseg.StringWidth(typed) <= text.NameWidth
	})
}

// newField says so when it refuses more. tview parses no tags in a field's text or placeholder.
// It does in a label, so set no other.
func newField(fits func(string) bool) *tview.InputField {
	field := tview.NewInputField()
	return field.SetChangedFunc(func(string) { field.SetLabel("") }).SetAcceptanceFunc(func(typed string, r rune) bool {
		if !fits(typed) {
			field.SetLabel("(full) ")
			return false
		}
		return !unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
}

// Field draws a text field in the first row of the area.
func (a Area) Field(field *tview.InputField, focus bool) {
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

// SendKey gives a key to a tview widget.
func SendKey(to tview.Primitive, ev *tcell.EventKey) { to.InputHandler()(ev, func(tview.Primitive) {}) }

// Press returns the event of a key.
func Press(key tcell.Key) *tcell.EventKey { return tcell.NewEventKey(key, 0, 0) }

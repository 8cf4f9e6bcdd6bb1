package widget

import (
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// NewField returns a text field that takes at most limit bytes, and no control characters.
// tview parses no tags in a field's text or placeholder. It does in a label, so set none.
func NewField(limit int) *tview.InputField {
	return tview.NewInputField().SetAcceptanceFunc(func(text string, r rune) bool {
		return len(text) <= limit && !unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	})
}

// Field draws a text field in the first row of the area.
func (a Area) Field(field *tview.InputField, focus bool) {
	t := a.Theme
	field.SetFieldStyle(t.Style(t.Palette.Text, t.Palette.Panel)).SetPlaceholderStyle(t.Style(t.Palette.Dim, t.Palette.Panel))
	field.Blur()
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

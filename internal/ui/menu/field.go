package menu

import (
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/rivo/uniseg"
)

// A Field is a line of text that the player types.
type Field struct {
	// Placeholder shows while the field is empty.
	Placeholder string
	// Secret shows stars in place of the text.
	Secret bool
	input  *tview.InputField
}

// NewField returns a field that holds text, and takes at most limit bytes.
func NewField(text string, limit int) *Field {
	input := tview.NewInputField().SetText(text).SetAcceptanceFunc(func(text string, r rune) bool {
		return len(text) <= limit && !unicode.IsControl(r) && !unicode.Is(unicode.Bidi_Control, r)
	})
	return &Field{input: input}
}

// Text returns what has been typed.
func (f *Field) Text() string { return f.input.GetText() }

// Key edits the text.
func (f *Field) Key(ev *tcell.EventKey) { f.input.InputHandler()(ev, func(tview.Primitive) {}) }

// Draw paints the field in the first row of an area.
func (f *Field) Draw(a Area, focus bool) {
	if a = a.Part(0, 0, a.W, 1); a.W < 2 || a.H == 0 {
		return
	}
	t := a.Theme
	style := t.Style(t.Palette.Text, t.Palette.Panel)
	a.Fill(style)
	switch text := f.Text(); {
	case text == "":
		a.Print(0, 0, t.Style(t.Palette.Dim, t.Palette.Panel), f.Placeholder)
		if focus {
			a.Canvas.ShowCursor(a.X, a.Y)
		}
	case focus:
		if f.Secret {
			f.input.SetMaskCharacter('*')
		}
		f.input.SetFieldStyle(style).SetRect(a.X, a.Y, a.W, 1)
		f.input.Focus(func(tview.Primitive) {})
		f.input.Draw(a.Canvas)
	case f.Secret:
		a.Print(0, 0, style, strings.Repeat("*", uniseg.GraphemeClusterCount(text)))
	default:
		a.Print(0, 0, style, text)
	}
}

package ui

import (
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/menu"
)

// A dialog is a few words and choices in a box over another page.
type dialog struct {
	sheet
	text string
	// hiddenUntil keeps a wait that is over at once from flashing by.
	hiddenUntil time.Time
}

func (a *app) dialog(title, text string, rows ...menu.Row) *dialog {
	return a.liveDialog(title, text, func() []menu.Row { return rows })
}

func (a *app) liveDialog(title, text string, rows func() []menu.Row) *dialog {
	d := &dialog{sheet: *a.newSheet(title, rows), text: text}
	a.push(d)
	return d
}

// option is a row that closes its dialog, and then does something unless that is nil.
func (a *app) option(label string, then func()) menu.Row {
	return menu.Row{Label: label, Choose: func() {
		if a.pop(); then != nil {
			then()
		}
	}}
}

// fail shows an error until the player has read it.
func (a *app) fail(title string, err error) {
	a.dialog(title, sentence(err.Error()), a.option("OK", nil))
}

// askPassword calls then with what was typed, unless the player backs out.
func (a *app) askPassword(why string, limit int, then func(string)) {
	field := menu.NewField("", limit)
	field.Secret = true
	row := a.option("Password", func() { then(field.Text()) })
	row.Field = field
	a.dialog("Password", sentence(why), row)
}

func (d *dialog) draw(whole menu.Area, now time.Time) (again time.Time) {
	if now.Before(d.hiddenUntil) {
		return d.hiddenUntil
	}
	whole.Canvas.Fade()
	const narrow, broad, padding = 40, 66, 6
	width := min(max(narrow, whole.Width(d.text)+padding), broad, whole.W)
	lines := whole.Part(0, 0, width-padding, 1).Wrap(d.text)
	rows := d.list.Len()
	above := 1 + len(lines) + min(1, len(lines))
	inside := whole.Middle(width, above+rows+4).Frame(d.title)
	// On a short screen the words give way to the choices.
	above = min(above, max(0, inside.H-2-min(rows, 3)))
	inside.Part(2, 1, width-padding, above-1).Paragraph(0, whole.Theme.Text, d.text)
	d.list.Draw(inside.Part(1, above, inside.W-2, inside.H-above-1), true)
	hints := d.hints
	if hints == nil {
		hints = []menu.Hint{{Key: "Enter", Does: "choose"}, {Key: "Esc", Does: "back", Click: func() { d.app.dismiss(d) }}}
	}
	inside.Hints(inside.H-1, hints...)
	return again
}

func (d *dialog) key(ev *tcell.EventKey) {
	if d.onKey != nil && d.onKey(ev) {
		return
	}
	if d.app.listKey(d.list, ev) {
		d.app.dismiss(d)
	}
}

// sentence starts an error's text with a capital, unless it starts with an address or a path.
func sentence(text string) string {
	for _, r := range text {
		if r == ' ' {
			break
		} else if !unicode.IsLetter(r) {
			return text
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

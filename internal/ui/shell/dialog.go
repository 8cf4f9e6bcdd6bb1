package shell

import (
	"time"

	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// A Dialog is a few words and a list in a box over another page.
type Dialog struct {
	*ListPage
	// Text is called at each draw.
	Text func() string
	// Escape is the hint for what Esc does.
	Escape string
	// HiddenUntil keeps a dialog that may close at once from flashing by.
	HiddenUntil time.Time
}

// ShowDialog opens a dialog with fixed rows.
func (a *App) ShowDialog(title, text string, rows ...widget.Row) *Dialog {
	d := a.ShowMenu(title, func() []widget.Row { return rows })
	d.Text = func() string { return text }
	return d
}

// ShowMenu opens a dialog of the rows that a function gives.
func (a *App) ShowMenu(title string, rows func() []widget.Row) *Dialog {
	d := &Dialog{ListPage: a.NewListPage(title, rows), Text: func() string { return "" }, Escape: "back"}
	a.Push(d)
	return d
}

// Button returns a row that closes its page, and then calls then unless that is nil.
func (a *App) Button(label string, then func()) widget.Row {
	return widget.Row{Label: label, Choose: func() {
		a.Pop()
		if then != nil {
			then()
		}
	}}
}

// ShowError shows a message until the player has read it.
func (a *App) ShowError(title, message string) {
	a.ShowDialog(title, widget.Sentence(message), a.Button("OK", nil))
}

// AskPassword calls then with what was typed, unless the player backs out.
func (a *App) AskPassword(why string, then func(string)) {
	field := widget.NewField(lobby.MaxPassword).SetMaskCharacter('*')
	row := a.Button("Password", func() { then(field.GetText()) })
	row.Field = field
	a.ShowDialog("Password", widget.Sentence(why), row)
}

func (d *Dialog) Draw(whole widget.Area) {
	if time.Now().Before(d.HiddenUntil) {
		d.app.RedrawAt(d.HiddenUntil)
		return
	}
	whole.Canvas.Fade()
	const narrowest, widest, padding = 40, 66, 6
	text := d.Text()
	width := min(max(narrowest, whole.Width(text)+padding), widest, whole.W)
	lines, rows := len(whole.Part(0, 0, width-padding, 1).Wrap(text)), d.List.Len()
	listY := 1 + lines + min(1, lines)
	inside := whole.Middle(width, listY+rows+4).Box(d.title)
	// On a short screen the text is cut to leave room for the list.
	listY = min(listY, max(0, inside.H-2-min(rows, 3)))
	inside.Part(2, 1, width-padding, listY-1).Paragraph(0, whole.Theme.Text, text)
	d.List.Draw(inside.Part(1, listY, inside.W-2, inside.H-listY-1), true)
	hints := []widget.Hint{{Key: "Enter", Does: "choose"}, d.app.escapeHint(d.Escape)}
	inside.Hints(inside.H-1, widget.If(rows > 0, hints, hints[1:])...)
}

package shell

import "github.com/snakewire/snakewire/internal/ui/widget"

// ShowID shows the player's id, to be copied. Why, if set, is what has made it needed.
func (a *App) ShowID(why string) {
	id := ""
	if a.PlayerID != nil {
		id = a.PlayerID()
	}
	if id == "" {
		a.ShowError("Your id", why+"You came without a key, so you have no id.")
		return
	}
	about := widget.If(why == "", "Servers know you by this, whatever your name. It is no secret: a host needs it to make you a member or a moderator.", why)
	a.ShowDialog("Your id", about+"\n\n"+id, widget.Row{Label: "Copy it", Choose: func() { a.CopyAndSay(id) }}, a.Button("Back", nil))
}

// CopyAndSay cannot tell whether the terminal has obeyed, so it also says how to do without.
func (a *App) CopyAndSay(text string) {
	a.Copy(text)
	a.Notify("Copied. If your terminal forbids that, select it with Shift held.")
}

package home

import (
	"strings"

	"github.com/snakewire/snakewire/internal/ui/session"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

// maxAddress fits a whole chat message with an invite in it.
const maxAddress = 2000

// showJoin opens the page "Join a server".
func showJoin(a *shell.App) {
	address := addressRow(a, nil)
	a.ShowList("Join a server", func() []widget.Row {
		rows := []widget.Row{widget.Gap(), address}
		if len(a.History.Servers) > 0 {
			rows = append(rows, widget.Gap(), widget.Row{Label: "Recent servers", Skip: true})
		}
		for _, recent := range a.History.Servers {
			rows = append(rows, widget.Row{Label: recent, Choose: func() { session.Connect(a, recent, nil) }})
		}
		return rows
	})
}

// addressRow returns a field that connects to the address typed in it.
func addressRow(a *shell.App, then func(*session.Page)) widget.Row {
	field := widget.NewField(maxAddress).SetPlaceholder("an invite, host, or host:port")
	return widget.Row{Label: "Address", Field: field, Help: "Paste a friend's invite, or type a server's address. Its port is 7777 unless you add another.", Choose: func() {
		if address := strings.TrimSpace(field.GetText()); address != "" {
			session.Connect(a, address, then)
		} else {
			a.Warn("Type the server's address first, or paste an invite.")
		}
	}}
}

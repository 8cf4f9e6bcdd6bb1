package home

import (
	"context"
	"fmt"

	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/ui/session"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

var nothingFound = fmt.Sprintf(`No game yet. One will appear here as soon as someone picks "Host a game". If someone has, check that:

- you are both on the same network, and not on a guest Wi-Fi or a VPN
- the host's firewall lets in UDP port %d, and the game's port (7777) for both TCP and UDP

Or type the address that the host's screen shows.`, lan.Port)

// showLANGames opens the live list of games on the local network.
func showLANGames(a *shell.App) {
	var games []lan.Game
	var page *shell.ListPage
	joinHost := func(s *session.Page) {
		s.JoinHost()
		a.Remove(page) // so that the search does not go on behind the game
	}
	address, columns := addressRow(a, joinHost), widget.Columns{0, 8, -7, -7, 1, 22}
	page = a.ShowList("LAN games", func() (rows []widget.Row) {
		if len(games) > 0 {
			rows = append(rows, columns.Heading("Game", "Mode", "Players", "Ping", "", "Address"))
		}
		for _, g := range games {
			cells := columns.Cells(g.Name, g.Mode, fmt.Sprint(g.Players), widget.Millis(g.Ping), "", g.Address)
			cells[3].Style, cells[5].Style = a.Theme.Dim, a.Theme.Dim
			rows = append(rows, widget.Row{ID: g.Address, Cells: cells, Choose: func() { session.Connect(a, g.Address, joinHost) }})
		}
		return append(rows, widget.Gap(), address)
	})
	note := "Looking…"
	ctx, cancel := context.WithCancel(a.Context)
	page.Note, page.OnClose = func() string { return note }, cancel

	found := func(latest []lan.Game) {
		first := len(games) == 0 && len(latest) > 0
		games, note = latest, widget.If(len(latest) == 0, nothingFound, "")
		if first && address.Field.GetText() == "" {
			page.List.Select(games[0].Address)
		}
	}
	a.Go(func() {
		if err := a.Browse(ctx, func(latest []lan.Game) { a.Post(func() { found(latest) }) }); err != nil {
			a.Post(func() {
				games, note = nil, widget.Sentence(err.Error())+"\n\nType the address that the host's screen shows."
			})
		}
	})
}

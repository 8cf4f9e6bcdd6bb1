package ui

import (
	"context"
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/ui/menu"
)

// partySeats lets a full table of friends in without the host changing anything.
const partySeats = 16

var nothingFound = fmt.Sprintf(`No game yet. One will appear here as soon as someone picks "Host a LAN game". If someone has, check that:

- you are both on the same network, and not on a guest Wi-Fi or a VPN
- the host's firewall lets in UDP port %d, and the game's port (7777) for both TCP and UDP

Or type the address that the host's screen shows.`, lan.Port)

// findLAN is the live list of games on the local network.
func (a *app) findLAN() {
	var games []lan.Game
	note := "Looking…"
	field := addressField()
	ctx, cancel := context.WithCancel(a.ctx)
	var finder *sheet
	straightIn := func(v *visit) {
		v.joinHost, v.party.Watch = true, a.Start.Watch
		// The search ends here, so that it does not go on for a whole evening behind the game.
		cancel()
		a.pages = slices.DeleteFunc(a.pages, func(p page) bool { return p == finder })
	}
	finder = a.newSheet("LAN games", func() []menu.Row {
		cells := func(name, mode, players, ping, address string) []menu.Cell {
			t := a.theme
			return []menu.Cell{
				{Text: name, Style: t.Text}, {Text: mode, Style: t.Text, Width: 8}, {Text: players, Style: t.Text, Width: -7},
				{Text: ping, Style: t.Dim, Width: -7}, {Width: 1}, {Text: address, Style: t.Dim, Width: 22},
			}
		}
		var rows []menu.Row
		if len(games) > 0 {
			rows = append(rows, a.heading(cells("Game", "Mode", "Players", "Ping", "Address")))
		}
		for _, g := range games {
			rows = append(rows, menu.Row{
				ID: g.Address, Cells: cells(g.Name, g.Mode, fmt.Sprint(g.Players), millis(g.Ping), g.Address),
				Choose: func() { a.connect(g.Address, straightIn) },
			})
		}
		return append(rows, menu.Gap(), a.addressRow(field, straightIn))
	})
	finder.note = func() string { return note }

	found := func(latest []lan.Game) {
		first := len(games) == 0 && len(latest) > 0
		if games, note = latest, pick(len(latest) == 0, nothingFound, ""); first && field.Text() == "" {
			finder.list.Select(games[0].Address)
		}
	}
	finder.closed = cancel
	a.push(finder)
	a.spawn(func() {
		if err := a.Browse(ctx, func(latest []lan.Game) { a.post(func() { found(latest) }) }); err != nil {
			a.post(func() { games, note = nil, sentence(err.Error())+"\n\nType the address that the host's screen shows." })
		}
	})
}

func (a *app) hostLAN() {
	a.dial(a.Host, a.call(), func(v *visit) {
		settings := v.view.Server.Defaults.WithMode(game.Classic)
		settings.Seats = partySeats
		v.enter("", func(string) player.Command {
			return &player.Create{Room: text.Name(a.playerName() + "'s game"), Settings: settings}
		})
	})
}

// guests counts the others on a server that would end with this visit.
func (v *visit) guests() int {
	hosting, ok := v.session.(Hosting)
	if !ok {
		return 0
	}
	if room := v.view.Room; room != nil {
		return max(len(room.Members)-1, hosting.People()-max(1, len(room.Seats)))
	}
	return hosting.People()
}

func (v *visit) warnHost(leave func()) {
	a, guests := v.app, v.guests()
	v.hostWarning = a.dialog("End the game for everyone?",
		fmt.Sprintf("You are the host. %s still here, and the game ends when you go.", pick(guests == 1, "1 other is", fmt.Sprint(guests, " others are"))),
		a.option("Stay", nil), a.option("End the game", leave))
}

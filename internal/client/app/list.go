package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/remote"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// listTimeout is how long a server may take to list its rooms.
const listTimeout = 20 * time.Second

// PrintRooms prints a server's room list.
func PrintRooms(address, password, key string, asJSON bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
	defer cancel()
	rooms, err := fetchRooms(ctx, address, password, key)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s did not list its rooms within %s; try again", ui.Call{Address: address}.Callee(), text.Duration(listTimeout))
	} else if err != nil {
		return err
	}
	type row struct {
		Name    string    `json:"name"`
		Mode    game.Mode `json:"mode"`
		Players int       `json:"players"`
		Map     string    `json:"map"`
		Seats   int       `json:"seats"`
		State   string    `json:"state"`
		Locked  bool      `json:"locked"`
	}
	rows, lines := []row{}, [][]string{{"ROOM", "MODE", "MAP", "PEOPLE", "STATE"}}
	for _, r := range rooms {
		rows = append(rows, row{r.Name, r.Mode, r.People, r.Map, r.Seats, r.Phase.String(), r.Locked})
		lines = append(lines, []string{r.Name, r.Mode.String(), r.Map, fmt.Sprintf("%d/%d", r.People, r.Seats), r.Phase.String()})
	}
	if asJSON {
		return cli.PrintJSON(rows)
	}
	return printTable(lines, "The server has no rooms.")
}

func fetchRooms(ctx context.Context, address, password, key string) ([]lobby.Summary, error) {
	opened, err := (&remote.Dialer{Key: key}).Visit(ctx, client.Options{Address: address, Name: remote.UserName(), Colour: game.Colours, Password: password})
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return opened.Rooms(ctx)
}

// PrintLANGames prints the games on this network.
func PrintLANGames(asJSON bool) error {
	games, err := lan.Discover(context.Background())
	if err != nil {
		return err
	}
	if asJSON {
		return cli.PrintJSON(games)
	}
	lines := [][]string{{"GAME", "MODE", "PLAYERS", "ADDRESS"}}
	for _, g := range games {
		lines = append(lines, []string{g.Name, g.Mode, fmt.Sprint(g.Players), g.Address})
	}
	return printTable(lines, fmt.Sprintf("No game was found. Its host must be on this network, and let in UDP port %d.", lan.Port))
}

// printTable prints a heading and its rows, or a sentence if there are no rows.
func printTable(lines [][]string, empty string) error {
	if len(lines) == 1 {
		lines = [][]string{{empty}}
	}
	_, err := fmt.Print(text.Table(lines))
	return err
}

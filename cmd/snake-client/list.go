package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/app"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/transport/hostport"
	"github.com/snakewire/snakewire/internal/transport/lan"
)

// listPatience is how long a server may take to list its rooms.
const listPatience = 20 * time.Second

type roomsCommand struct {
	Address string `arg:"" help:"A server, as HOST or HOST:PORT."`
}

func (roomsCommand) Help() string { return "Example:\n\n  snake-client rooms example.org --json" }

func (r roomsCommand) Run(c *commands) error {
	if _, err := hostport.Parse(r.Address); err != nil {
		return cli.Usage(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), listPatience)
	defer cancel()
	rooms, err := app.Rooms(ctx, r.Address, c.ServerPassword)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s did not list its rooms within %v; try again", r.Address, listPatience)
	} else if err != nil {
		return err
	}
	type row struct {
		Name    string    `json:"name"`
		Mode    game.Mode `json:"mode"`
		Players int       `json:"players"`
	}
	rows, lines := []row{}, [][]string{{"ROOM", "MODE", "MAP", "PEOPLE", "STATE"}}
	for _, r := range rooms {
		rows = append(rows, row{r.Name, r.Mode, r.People})
		lines = append(lines, []string{r.Name, r.Mode.String(), r.Map, fmt.Sprintf("%d/%d", r.People, r.Seats), r.Phase.String()})
	}
	if c.JSON {
		return cli.PrintJSON(rows)
	}
	return printTable(lines, "The server has no rooms.")
}

type discoverCommand struct{}

func (discoverCommand) Help() string { return "Example:\n\n  snake-client discover --json" }

func (discoverCommand) Run(c *commands) error {
	games, err := lan.Discover(context.Background())
	if err != nil {
		return err
	}
	if c.JSON {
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

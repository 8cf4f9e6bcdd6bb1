package app

import (
	"fmt"
	"math"
	"strings"

	"github.com/snakewire/snakewire/client"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/cli"
)

// MaxMatches is the most that can be asked for. With no limit, the report keeps so many of the latest.
const MaxMatches = math.MaxUint16

// A report is what a headless client prints.
type report struct {
	player.Report
	Results []result `json:"results"`

	asJSON, printsResults bool
}

type result struct {
	Mode    game.Mode `json:"mode"`
	Map     string    `json:"map"`
	Players []placing `json:"players"`
}

type placing struct {
	Name    string `json:"name"`
	Place   uint8  `json:"place"`
	Score   uint32 `json:"score"`
	Won     bool   `json:"won"`
	Rounds  uint8  `json:"rounds"`
	Kills   uint16 `json:"kills"`
	Longest uint16 `json:"longest"`
}

func (r *report) add(from client.Result) {
	added, places := result{Mode: from.Mode, Map: from.Map}, []string(nil)
	for _, p := range from.Placings {
		added.Players = append(added.Players, placing{p.Name, p.Place, p.Score, p.Won, p.Rounds, p.Kills, p.Longest})
		rounds := ""
		if !from.Mode.DropIn() {
			rounds = text.Count(int(p.Rounds), "round") + ", "
		}
		places = append(places, fmt.Sprintf("%d. %s (%sscore %d)", p.Place, p.Name, rounds, p.Score))
	}
	r.Results = append(r.Results[max(0, len(r.Results)+1-MaxMatches):], added)
	if r.printsResults {
		fmt.Printf("match %d, %s on %s: %s\n", len(r.Results), from.Mode, from.Map, strings.Join(places, ", "))
	}
}

func (r *report) print() error {
	if r.asJSON {
		return cli.PrintJSON(r)
	}
	_, err := fmt.Printf("%d ticks over %s, round trip %.1f ms\n%d turns, %d late; %d rollbacks, %d desyncs, %d takeovers, %d reconnects\n",
		r.Ticks, r.Transport, r.RTT, r.Turns, r.LateTurns, r.Rollbacks, r.Desyncs, r.Takeovers, r.Reconnects)
	return err
}

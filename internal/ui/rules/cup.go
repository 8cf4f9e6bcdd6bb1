package rules

import (
	"fmt"
	"slices"

	"github.com/snakewire/snakewire/internal/cup"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// AboutCup describes a cup in a sentence.
const AboutCup = "Matches over changing modes and maps, with points by place and one winner."

// cupLengths have the default one step from none.
var cupLengths = []int{0, cup.DefaultMatches, 8, 12, cup.MaxMatches, 2, 3, 4}

// CupLength says how many matches.
func CupLength(matches int) string {
	return fmt.Sprint(matches, widget.If(matches == 1, " match", " matches"))
}

// CupRow chooses between single matches and a cup.
func CupRow(s *lobby.Settings) widget.Row {
	return widget.Row{Label: "Cup", Value: widget.If(s.Cup == 0, "none", CupLength(s.Cup)), Help: AboutCup, Adjust: func(by int) {
		*s = s.WithCup(widget.Cycle(cupLengths, s.Cup, by))
	}}
}

func mapRow(s *lobby.Settings, maps []string, canFit bool) widget.Row {
	const fit = "" // the name of no map
	row := widget.Row{Label: "Map", Value: s.Map, Help: "Walls kill, and a portal leads to its twin. The dots are where snakes start."}
	if s.FitMap {
		row.Value, row.Help = "suit the crowd", "Chosen before each match, by the number of snakes and the smallest window."
	}
	if canFit {
		maps = slices.Concat([]string{fit}, maps)
	}
	row.Adjust = func(by int) {
		name := widget.Cycle(maps, widget.If(s.FitMap, fit, s.Map), by)
		s.FitMap = name == fit && canFit
		if !s.FitMap {
			s.Map = name
		}
	}
	return row
}

package cup

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// Rounds is how many round wins take a match of a cup, unless the owner says otherwise.
	Rounds = 2
	// ArenaTime ends an arena that has no time limit, or the next match would never come.
	ArenaTime = 90 * time.Second
)

// MostRounds is when a match ends though nobody has won enough rounds. With a crowd, or with
// round after round drawn, that could take as long as the rest of the cup.
func MostRounds(toWin uint8) uint8 { return 2*toWin + 1 }

// A leg is a mode with the maps that suit it.
type leg struct {
	mode game.Mode
	// maps take turns. forCrowd is for more snakes than those have room for.
	maps     []string
	forCrowd string
}

var legs = []leg{
	{game.Classic, []string{"pillars", "rooms", "forts"}, "stadium"},
	{game.Trails, []string{"lanes", "ring", "open"}, "city"},
	{game.Arena, []string{"portals", "islands", "cross"}, "stadium"},
	{game.Royale, []string{"open", "cross", "portals"}, "city"},
}

func legOf(mode game.Mode) int {
	return max(0, slices.IndexFunc(legs, func(l leg) bool { return l.mode == mode }))
}

// ModeAfter returns the mode of the match that follows one in this mode.
func ModeAfter(mode game.Mode) game.Mode { return legs[(legOf(mode)+1)%len(legs)].mode }

// Maps names those for a match in a mode, best first, once so many matches have been played.
func Maps(mode game.Mode, played int) []string {
	l := legs[legOf(mode)]
	first := played / len(legs) % len(l.maps)
	return slices.Concat(l.maps[first:], l.maps[:first], []string{l.forCrowd})
}

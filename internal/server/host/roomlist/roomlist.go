// Package roomlist has the rules of the room list that one server and a fleet share: names,
// order and free seats.
package roomlist

import (
	"cmp"
	"strings"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
)

// Key is the same for all the names that count as one.
func Key(name string) string { return strings.ToLower(name) }

// WithSuffix returns a room's name with an ending, cut to make space for it if need be.
func WithSuffix(name, suffix string) string {
	return text.Fit(name, text.NameBytes-len(suffix), text.NameWidth-len(suffix)) + suffix
}

// Compare orders the list: open rooms first, then the busiest.
func Compare(a, b lobby.Summary) int {
	switch {
	case a.Open && b.Open:
		return cmp.Compare(a.Name, b.Name)
	case a.Open:
		return -1
	case b.Open:
		return 1
	}
	return cmp.Or(cmp.Compare(b.People, a.People), cmp.Compare(a.Name, b.Name))
}

// Fits reports whether quick play can put a party in a room: it has the seats, and no password.
func Fits(room lobby.Summary, party lobby.Party) bool {
	return !room.Locked && (party.Watch || room.People+1+len(party.Guests) <= room.Seats)
}

// Package mapfit chooses the map that suits a room's head count and its players' windows. It is pure.
package mapfit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
)

// floorPerSnake is about what eight snakes have on a default-sized map with walls.
const floorPerSnake = 80

// A Window is the size, in cells, of the largest map that a client can show whole.
// The zero value is one that is not known.
type Window struct{ Width, Height int }

// usual is what a terminal of 80×24 shows. It stands for a window that is not known.
var usual = Window{78, 42}

// plain maps come after a caller's wishes, and so before any that a server's host has added.
var plain = []string{"open", "stadium", "city", "plains"}

// Smallest returns the window that fits inside all of them.
func Smallest(windows []Window) (smallest Window) {
	for i, w := range windows {
		w = cmp.Or(w, usual)
		if i > 0 {
			w = Window{min(w.Width, smallest.Width), min(w.Height, smallest.Height)}
		}
		smallest = w
	}
	return smallest
}

// Choose returns the first of the wished-for maps that fits the window and has room for the
// snakes. If none has room, it returns the largest that fits. Maps must not be empty.
func Choose(maps []*game.Map, wishes []string, snakes int, window Window) *game.Map {
	maps = slices.SortedStableFunc(slices.Values(maps), func(a, b *game.Map) int { return cmp.Compare(area(a), area(b)) })
	seats := min(snakes, MostSeats(maps))
	maps = prefer(maps, func(m *game.Map) bool { return m.Capacity() >= seats })
	// Smaller maps are for those who ask for them, so one tiny window cannot cramp a room.
	least := game.DefaultMap()
	maps = prefer(maps, func(m *game.Map) bool { return area(m) >= area(least) })
	window = cmp.Or(window, usual)
	maps = prefer(maps, func(m *game.Map) bool {
		return m.Width() <= max(window.Width, least.Width()) && m.Height() <= max(window.Height, least.Height())
	})
	mostFloor := floor(slices.MaxFunc(maps, func(a, b *game.Map) int { return cmp.Compare(floor(a), floor(b)) }))
	maps = prefer(maps, func(m *game.Map) bool { return floor(m) >= min(snakes*floorPerSnake, mostFloor) })
	for _, wish := range slices.Concat(wishes, plain) {
		if i := slices.IndexFunc(maps, func(m *game.Map) bool { return strings.EqualFold(m.Name(), wish) }); i >= 0 {
			return maps[i]
		}
	}
	return maps[0]
}

// MostSeats returns the most snakes that any of the maps holds.
func MostSeats(maps []*game.Map) (most int) {
	for _, m := range maps {
		most = max(most, m.Capacity())
	}
	return most
}

// prefer keeps the maps that are good, unless none is.
func prefer(maps []*game.Map, good func(*game.Map) bool) []*game.Map {
	if !slices.ContainsFunc(maps, good) {
		return maps
	}
	return slices.DeleteFunc(maps, func(m *game.Map) bool { return !good(m) })
}

func area(m *game.Map) int  { return m.Width() * m.Height() }
func floor(m *game.Map) int { return area(m) - len(m.Layout().Walls) }

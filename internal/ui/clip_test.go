package ui_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/client/player"
)

// clipped returns the words and figures that do not fit the screen as it is now.
func (r *rig) clipped() []string {
	r.screen.clipped = nil
	r.resize(r.screen.Size())
	return slices.DeleteFunc(r.screen.clipped, func(text string) bool {
		return !strings.ContainsFunc(text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	})
}

// TestNoTextIsClipped visits each row of each screen at 80×24, since a row has its own help.
func TestNoTextIsClipped(t *testing.T) {
	const mostRows = 24
	for _, s := range screens {
		t.Run(s.name, func(t *testing.T) {
			story(t, func(r *rig) {
				r.options.Settings.ReducedMotion = true
				s.reach(r)
				r.wait(ignoredKeys)
				var seen []string
				for len(seen) < mostRows && !slices.Contains(seen, r.text()) {
					seen = append(seen, r.text())
					if !assert.Empty(t, r.clipped(), "clipped in\n%s", r.text()) {
						return
					}
					r.press("Down")
				}
			})
		})
	}
}

// ignoredKeys is longer than the results take no keys.
const ignoredKeys = time.Second

func TestClippedTextIsNoticed(t *testing.T) {
	long := strings.Repeat("long ", 20)
	story(t, func(r *rig) {
		r.enter(func(room *player.Room) { room.Name, room.Occupants[1].Name = long, long+"name" })
		assert.Subset(t, r.clipped(), []string{long, long + "name"})
	})
}

// lonelyResults are those of a match after which everyone else has gone.
func (r *rig) lonelyResults() {
	r.playOnline()
	r.endMatch(24)
	r.room(func(room *player.Room) { room.Members, room.Occupants = room.Members[:1], room.Occupants[:1] })
}

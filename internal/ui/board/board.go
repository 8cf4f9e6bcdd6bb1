// Package board draws a match on a terminal: the field, and all that is said around it.
// It reads a [player.View], and knows no wire message and no key.
package board

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/player"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

// Options are the player's choices. Only Theme must be set.
type Options struct {
	// Theme has been fitted to the screen.
	Theme *theme.Theme
	// ReducedMotion leaves out all movement but the snakes' own, cell by cell.
	ReducedMotion bool
	// LowBandwidth draws as few bytes as it can, for SSH.
	LowBandwidth bool
	// Network shows the network overlay.
	Network bool
	// Standings shows the full table where there is no side panel.
	Standings bool
	// Follow is the seat to watch, if Following is set. Otherwise it is the leader.
	// Neither matters while a snake that is steered from here is alive.
	Follow    game.Seat
	Following bool
	// Hint is one line about the keys, most needed first, in parts between two spaces.
	Hint string
	// Typing shows the chat prompt, with Draft in it.
	Typing bool
	Draft  string
	// Muted members' chat and emotes are not shown.
	Muted map[lobby.MemberID]bool
	// Banner takes the place of the ping, for the replay viewer.
	Banner string
}

// A Renderer draws one screen. It remembers what it drew, to animate what changes.
// The zero value is ready.
type Renderer struct{}

// Draw sets every cell of screen, and does not show it. It returns when to draw again if
// no new view comes first, or the zero time if the picture is still.
func (r *Renderer) Draw(screen tcell.Screen, now time.Time, view player.View, o Options) (again time.Time) {
	screen.Fill(' ', o.Theme.Background)
	if view.Match == nil {
		return time.Time{}
	}
	for _, item := range view.Match.State.Items {
		theme.Print(screen, 1+2*int(item.At.X), 1+int(item.At.Y), 2, o.Theme.Danger, "()")
	}
	for seat, shown := range view.Match.Snakes {
		for i, p := range shown.Body {
			cell := "oo"
			if i == 0 && shown.Predicted {
				cell = [...]string{"  ", "^ ", "> ", "v ", "< "}[shown.Heading]
			}
			theme.Print(screen, 1+2*int(p.X), 1+int(p.Y), 2, o.Theme.Snake(view.Match.State.Snakes[seat].Colour), cell)
		}
	}
	return time.Time{}
}

// Preview draws a map in the middle of a box, as large as fits.
func Preview(screen tcell.Screen, x, y, w, h int, m *game.Map, t *theme.Theme) {
	for i := range w * h {
		if m.Wall(game.Point{X: int16(i % w * m.Width() / w), Y: int16(i / w * m.Height() / h)}) {
			screen.Put(x+i%w, y+i/w, "#", t.Border)
		}
	}
}

var emotes = [player.Emotes]string{"hi!", "gg", "nice!", "oops", "haha", "grr", "help!", "sorry"}

// EmoteName returns what an emote says.
func EmoteName(n uint8) string { return emotes[n%player.Emotes] }

// Package board draws a match on a terminal: the field, and all that is said around it.
// It reads a [player.View], and knows no wire message and no key.
package board

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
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
	// Standings lays the full table over the field.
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
	// Speed is a replay's, where 1 is as it was played. It is 0 for a match in play.
	Speed float64
	// Offline is set when the server is in this program, so that the transport is no news.
	Offline bool
}

// A Renderer draws one screen. It remembers what it drew, to animate what changes.
// The zero value is ready.
type Renderer struct {
	canvas canvas
	memory memory
}

// Invalidate makes the next Draw repaint every cell. Call it when anything else has drawn
// on the screen or cleared it since the last Draw.
func (r *Renderer) Invalidate() { r.canvas.stale = true }

// Draw sets every cell of screen, and does not show it. It returns when to draw again if
// no new view comes first, or the zero time if the picture is still.
func (r *Renderer) Draw(screen tcell.Screen, now time.Time, view player.View, o Options) (again time.Time) {
	w, h := screen.Size()
	r.canvas.reset(w, h, o.Theme, o.LowBandwidth)
	defer r.canvas.flush(screen, 0, 0)
	switch {
	case w < minColumns || h < minRows:
		r.canvas.message(fmt.Sprintf("Terminal too small: it is %dx%d, and play needs %dx%d.", w, h, minColumns, minRows))
		return time.Time{}
	case view.Match == nil && view.Status == player.Reconnecting:
		r.canvas.message("Reconnecting…")
		return time.Time{}
	case view.Match == nil:
		r.canvas.message("Joining the match…")
		return time.Time{}
	}
	s := newScene(&r.canvas, &r.memory, now, view, o)
	s.drawField()
	s.drawSurround()
	return s.again
}

// drawField goes from the floor up. What is only for show lies under what can kill or feed.
func (s *scene) drawField() {
	s.drawGround()
	s.clip = s.field
	if s.lively {
		s.drawLight()
	}
	s.drawCountdown()
	s.drawRemains()
	s.drawHeadings()
	s.drawGuesses()
	s.drawPortals()
	s.drawItems()
	s.drawSnakes()
	s.drawLabels()
	s.drawMinimap()
}

func (s *scene) drawSurround() {
	s.clip = s.whole()
	s.drawFrame()
	if s.panel.Empty() {
		s.drawLogOnField()
		s.drawStrip()
	} else {
		s.drawPanel()
	}
	s.drawCard()
	s.drawOverlay()
	s.drawPrompt()
}

var emotes = [player.Emotes]string{"hi!", "gg", "nice!", "oops", "haha", "grr", "help!", "sorry"}

// EmoteName returns what an emote says.
func EmoteName(n uint8) string { return emotes[n%player.Emotes] }

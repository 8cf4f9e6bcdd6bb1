// Package picture holds what the field and the HUD both draw from: the view, the options,
// the layout, the camera and the timing of animations.
package picture

import (
	"image"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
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
	// Offline is set when the server is in this program, so that no warning about TCP is due.
	Offline bool
	// Stage is nil unless the player is alone, with a goal.
	Stage *Stage
	// Big is nil unless the picture is for a projector.
	Big *Big
}

// A Context is a canvas and all that the current picture is drawn from. Begin sets its fields.
type Context struct {
	canvas.Canvas
	Layout
	history
	Now     time.Time
	Options Options
	View    player.View
	Match   *player.Match
	State   *game.State
	// Room is empty in a replay.
	Room player.Room
	// Snakes is indexed by seat. Living points to those on the field, in the order of their seats.
	Snakes [game.MaxSeats]Snake
	Living []*Snake
	// Ranking is best first.
	Ranking []lobby.Placing
	// Animated allows motion that is only decoration. Effects also allows light and particles.
	Animated, Effects bool
	// Restarted is set for the first picture of a match, and after a replay has gone back.
	Restarted bool
	// NextDraw is the earliest time at which something drawn will change by itself, or zero.
	// Each method whose answer depends on Now brings it forward to when that answer changes.
	NextDraw time.Time
	// TransportSince is when View.Link.Transport last changed.
	TransportSince time.Time
	tagCache       tagCache
}

// history is carried from one picture of a match to the next.
type history struct {
	lastMap  *game.Map
	lastTick game.Tick
	// Focus is the seat that the camera follows.
	Focus game.Seat
	// Camera is the top left cell in view. It last moved in tick ScrolledAt.
	Camera     image.Point
	ScrolledAt game.Tick
	// StandIn is set while a stand-in steers one of the player's snakes.
	StandIn      bool
	standInEnded time.Time
	easings      [game.MaxSeats]easing
}

// Begin starts a picture of a view that has a match.
func (c *Context) Begin(now time.Time, view player.View, o Options, l Layout) {
	if view.Link.Transport != c.View.Link.Transport {
		c.TransportSince = now
	}
	c.Now, c.View, c.Options, c.Layout, c.NextDraw = now, view, o, l, time.Time{}
	c.Match, c.State, c.Room = view.Match, view.Match.State, player.Room{}
	if view.Room != nil {
		c.Room = *view.Room
	}
	c.Animated = !o.ReducedMotion && !o.LowBandwidth
	c.Effects = c.Animated && c.Pixels
	c.Ranking = lobby.Rank(c.State)

	c.Restarted = c.State.Map != c.lastMap || c.State.Tick < c.lastTick
	if c.Restarted {
		c.history = history{lastMap: c.State.Map, Focus: game.NoSeat}
	}
	standIn := slices.ContainsFunc(c.Room.Seats, func(seat game.Seat) bool {
		snake := c.State.Snake(seat)
		return snake != nil && snake.StandIn(c.Match.Tick)
	})
	if c.StandIn && !standIn {
		c.standInEnded = now
	}
	c.StandIn, c.lastTick = standIn, c.State.Tick

	c.readSnakes()
	c.readTags()
	c.chooseFocus()
	c.moveCamera()
}

// JustBack reports whether the player has just taken over from a stand-in.
func (c *Context) JustBack() bool { return c.Recent(c.standInEnded, 2*time.Second) }

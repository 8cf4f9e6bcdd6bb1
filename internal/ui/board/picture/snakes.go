package picture

import (
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// A Snake is a seat's snake as this picture shows it. A dead one has no Body.
type Snake struct {
	tick.Shown
	Confirmed *game.Snake
	Seat      game.Seat
	Colour    theme.RGB
	// Tick is the one at which it is drawn: ahead of the state's, if it is predicted.
	Tick game.Tick
	// Waiting is set until its first move.
	Waiting bool
	// Swerving is set for a moment after mercy has turned it.
	Swerving bool
}

func (c *Context) readSnakes() {
	clear(c.Snakes[:])
	c.Living = c.Living[:0]
	for seat := range game.Seat(min(len(c.Match.Snakes), len(c.State.Snakes))) {
		s, confirmed := &c.Snakes[seat], &c.State.Snakes[seat]
		*s = Snake{Shown: c.Match.Snakes[seat], Confirmed: confirmed, Seat: seat, Colour: c.Colour(confirmed.Player), Tick: c.State.Tick}
		if s.Predicted {
			s.Tick = c.Match.Tick
		}
		s.Waiting = s.Tick < confirmed.Start
		if s.Predicted && c.Alive(seat) {
			c.easeSwerve(s)
		}
		if c.Alive(seat) {
			c.Living = append(c.Living, s)
		}
	}
}

// Alive reports whether a seat, which may be NoSeat, has a snake on the field.
func (c *Context) Alive(seat game.Seat) bool {
	return int(seat) < len(c.Snakes) && len(c.Snakes[seat].Body) > 0
}

// Mine reports whether a seat is steered from this keyboard.
func (c *Context) Mine(seat game.Seat) bool { return slices.Contains(c.Room.Seats, seat) }

// Steering reports whether the player has a snake on the field.
func (c *Context) Steering() bool { return slices.ContainsFunc(c.Room.Seats, c.Alive) }

// Followed reports whether a seat is the player's own, or watched while none of those lives.
func (c *Context) Followed(seat game.Seat) bool { return c.Mine(seat) || seat == c.Focus }

// Highlighted reports whether a seat has the colour that means "mine". A spectator sees it
// on the snake that they have chosen to follow.
func (c *Context) Highlighted(seat game.Seat) bool {
	return c.Mine(seat) || len(c.Room.Seats) == 0 && c.Options.Following && seat == c.Options.Follow
}

// PlayerNumber counts from 1 among several players at this keyboard. It is 0 for any other seat.
func (c *Context) PlayerNumber(seat game.Seat) int {
	if len(c.Room.Seats) < 2 {
		return 0
	}
	return slices.Index(c.Room.Seats, seat) + 1
}

// Colour returns a player's colour. Team-mates have shades of their team's.
func (c *Context) Colour(p game.Player) theme.RGB {
	switch {
	case c.State.Rules.Teams == 0:
		return c.Theme.SnakeRGB(p.Colour)
	case c.Theme.Depth < theme.TrueColour:
		return c.Theme.TeamRGB(p.Team)
	}
	return c.Theme.TeamRGB(p.Team).Mix(c.Theme.SnakeRGB(p.Colour), 0.12)
}

// NameWidth is the most columns that a name takes among other things.
const NameWidth = 12

// ShortName returns a player's name in their colour, cut to NameWidth.
func (c *Context) ShortName(p game.Player) canvas.Span {
	return c.Text(canvas.Truncate(p.Name, NameWidth), c.Colour(p))
}

// Patterns are the letters that tell snakes apart, and NoPattern marks a snake that needs none.
const Patterns, NoPattern = "ox=%s8z&n$ewuckm", "  "

// Pattern returns the two characters that mark a player's snake where colour is not enough.
func (c *Context) Pattern(p game.Player) string {
	n, needed := int(p.Colour), c.Theme.Repeats(p.Colour)
	if c.State.Rules.Teams > 0 {
		n, needed = int(p.Team), false
	}
	switch {
	case !needed && !c.Theme.Patterns:
		return NoPattern
	case n >= len(Patterns):
		return Patterns[n%len(Patterns):][:1] + "."
	}
	return strings.Repeat(Patterns[n:n+1], 2)
}

const emoteTime = 2 * time.Second

var emoteNames = [player.Emotes]string{"hi!", "gg", "nice!", "oops", "haha", "grr", "help!", "sorry"}

// EmoteName returns what an emote says.
func EmoteName(n uint8) string { return emoteNames[n%player.Emotes] }

// Emote returns a seat's latest emote, and whether to show it.
func (c *Context) Emote(seat game.Seat) (player.Emote, bool) {
	for _, e := range slices.Backward(c.Match.Emotes) {
		if e.Seat == seat {
			muted := slices.ContainsFunc(c.Room.Occupants, func(o lobby.Occupant) bool { return o.Seat == seat && c.Options.Muted[o.Member] })
			return e, !muted && c.Recent(e.At, emoteTime)
		}
	}
	return player.Emote{}, false
}

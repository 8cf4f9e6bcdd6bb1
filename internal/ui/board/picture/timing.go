package picture

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/tick"
)

const (
	// DeathTicks is how long a death is animated.
	DeathTicks = 7
	// VictoryTicks is how long a win is animated, even after a match's last frame.
	VictoryTicks = 40
)

// RedrawAt asks for a picture at t, unless t has passed.
func (c *Context) RedrawAt(t time.Time) {
	if t.After(c.Now) {
		c.NextDraw = deadline.Earliest(c.NextDraw, t)
	}
}

// Recent reports whether t is less than d ago, and asks for a picture when it no longer is.
func (c *Context) Recent(t time.Time, d time.Duration) bool {
	c.RedrawAt(t.Add(d))
	return !t.IsZero() && c.Now.Before(t.Add(d))
}

// Phases returns how many pictures a tick has: with effects, one for each half of a cell.
func (c *Context) Phases() int {
	if !c.Effects || c.Match.Period < tick.MinPeriod {
		return 1
	}
	return 2
}

// PhasesSince counts the phases since t, up to limit, and asks for a picture at the next.
func (c *Context) PhasesSince(t time.Time, limit int) int {
	length := max(c.Match.Period/time.Duration(c.Phases()), time.Millisecond)
	n := int(min(max(c.Now.Sub(t)/length, 0), time.Duration(limit)))
	if n < limit {
		c.RedrawAt(t.Add(time.Duration(n+1) * length))
	}
	return n
}

// MovedAt returns when predicted snakes last moved, or else the confirmed ones. If both moved
// at nearly the same time they are animated together, which saves a picture.
func (c *Context) MovedAt(predicted bool) time.Time {
	if predicted || c.Match.ConfirmedAt.Sub(c.Match.SteppedAt).Abs() < c.Match.Period/5 {
		return c.Match.SteppedAt
	}
	return c.Match.ConfirmedAt
}

// Age returns the ticks since t was confirmed, and whether that is less than lifetime.
// Effects run on ticks, so they slow down and stop with a replay or a pause.
func (c *Context) Age(t game.Tick, lifetime float64) (float64, bool) {
	age := float64(c.State.Tick) - float64(t)
	if age < 0 || age >= lifetime {
		return 0, false
	}
	limit := c.Phases() - 1
	if c.State.Over && c.Animated {
		limit = VictoryTicks * c.Phases()
	}
	age += float64(c.PhasesSince(c.MovedAt(false), limit)) / float64(c.Phases())
	return age, age < lifetime
}

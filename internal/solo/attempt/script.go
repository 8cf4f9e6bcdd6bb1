package attempt

import (
	"math"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

const (
	// readingSeconds is the least time that a step lasts.
	readingSeconds = 3
	// An item is dropped about dropAhead cells in front of the player, and dropMargin from the edges.
	dropAhead, dropMargin = 7, 3
)

// script is how far a stage's steps have got.
type script struct {
	step int
	// These are the time, and the step's measure, when it began.
	since, from float64
	begun       bool
}

// Tip returns what the script says now, if anything.
func (a *Attempt) Tip() string {
	if a.script.step < len(a.Stage.Steps) {
		return a.Stage.Steps[a.script.step].Say
	}
	return ""
}

// runScript moves on from a step that is done, and returns the events with which the next begins.
func (a *Attempt) runScript() (events []game.Event) {
	steps, now := a.Stage.Steps, a.Measure(stage.Seconds)
	if a.script.begun {
		step, lasted := steps[a.script.step], now-a.script.since
		met := step.Until != "" && a.Measure(step.Until)-a.script.from >= float64(step.Count) && lasted >= readingSeconds
		if !met && (step.Seconds == 0 || lasted < float64(step.Seconds)) {
			return nil
		}
		a.script = script{step: a.script.step + 1}
	}
	if a.script.step == len(steps) {
		return nil
	}
	step := steps[a.script.step]
	a.script.since, a.script.from, a.script.begun = now, a.Measure(step.Until), true
	if kind, drops := step.Item(); drops {
		events = append(events, game.Event{Kind: game.ItemAppears, At: a.dropCell(), Item: kind})
	}
	return append(events, a.join(step.Join, true)...)
}

// dropCell returns the free cell that is nearest to a little way ahead of the player.
func (a *Attempt) dropCell() (at game.Point) {
	s, me := a.State, a.Snake()
	ahead := me.Head()
	for range dropAhead {
		ahead = ahead.Add(me.Heading)
	}
	nearest := math.MaxInt
	for y := dropMargin; y < s.Map.Height()-dropMargin; y++ {
		for x := dropMargin; x < s.Map.Width()-dropMargin; x++ {
			p := game.Point{X: int16(x), Y: int16(y)}
			_, taken := s.ItemAt(p)
			if !taken && !s.Wall(p) && !s.Occupied(p) && p.Distance(me.Head()) >= dropAhead && p.Distance(ahead) < nearest {
				at, nearest = p, p.Distance(ahead)
			}
		}
	}
	return at
}

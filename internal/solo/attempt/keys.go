package attempt

import (
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// queuedKeys is how many presses wait for their tick, as in a match on a server.
const queuedKeys = 3

// Press queues a turn. One that changes nothing, reverses or overfills the queue is dropped.
// A reversal ends a boost. Before the snake sets off, the last press aims it.
func (a *Attempt) Press(dir game.Dir) {
	me := a.Snake()
	heading := me.Heading
	if len(a.keys) > 0 {
		heading = a.keys[len(a.keys)-1]
	}
	switch {
	case !me.Alive || !a.State.Playing():
	case a.State.Tick < me.Start:
		a.keys = []game.Dir{dir}
	case dir == heading.Opposite():
		a.Boost(0)
	case dir != heading && len(a.keys) < queuedKeys:
		a.keys = append(a.keys, dir)
	}
}

// Boost has the snake boost in the next so many ticks, where the stage has boost.
func (a *Attempt) Boost(ticks game.Tick) { a.boostUntil = a.State.Tick + 1 + ticks }

// Aim returns the way that the player's snake will go next.
func (a *Attempt) Aim() game.Dir {
	if len(a.keys) > 0 {
		return a.keys[0]
	}
	return a.Snake().Heading
}

// StepBot is Step with a bot's move. With no bot, the snake goes straight on.
func (a *Attempt) StepBot(bot bots.Bot) *game.Frame {
	if paced, ok := bot.(interface{ SetPeriod(time.Duration) }); ok {
		paced.SetPeriod(a.Stage.Period)
	}
	if bot == nil || !a.State.Moving(Seat) {
		return a.Step(game.Straight)
	}
	return a.Step(bot.Move(a.State, Seat))
}

// StepPressed is Step with the oldest turn in the queue.
func (a *Attempt) StepPressed() *game.Frame {
	move := a.Aim()
	if len(a.keys) > 0 && a.State.Moving(Seat) {
		a.keys = a.keys[1:]
	}
	if a.State.Tick+1 < a.boostUntil && a.State.CanBoost(Seat) {
		move = move.Boosted()
	}
	frame := a.Step(move)
	if !a.Snake().Alive || !a.State.Playing() {
		a.keys, a.boostUntil = nil, 0
	}
	return frame
}

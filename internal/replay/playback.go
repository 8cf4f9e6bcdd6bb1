package replay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/tick"
)

// The limits of a playback's speed, where 1 is as it was played.
const (
	minSpeed = 1.0 / 8
	maxSpeed = 8.0
)

const keptDeaths = 8

// A Playback is a position in a replay, and the pace at which it moves.
type Playback struct {
	replay *Replay
	state  *game.State
	next   int // the step to play
	// steppedAt is when state came on screen, or would have at the present speed.
	steppedAt time.Time
	speed     float64
	paused    bool
	deaths    []player.Death
}

// Play starts a playback at the beginning.
func (r *Replay) Play(now time.Time) *Playback {
	return &Playback{replay: r, state: r.keyframeBefore(0).state.Clone(), steppedAt: now, speed: 1}
}

// View plays on to now, and returns what to draw. It has no Room.
func (p *Playback) View(now time.Time) player.View {
	p.advance(now)
	state := p.state.Clone()
	match := &player.Match{
		State: state, Snakes: make([]tick.Shown, len(state.Snakes)), Tick: state.Tick, Period: p.period(),
		SteppedAt: p.steppedAt, ConfirmedAt: p.steppedAt, Deaths: slices.Clone(p.deaths),
	}
	for seat, snake := range state.Snakes {
		if snake.Alive {
			match.Snakes[seat] = tick.Shown{Body: snake.Body, Heading: snake.Heading, Boosting: snake.Boosting}
		}
	}
	return player.View{Status: player.Online, Match: match}
}

// Wake returns when the view next changes, or the zero time while paused or at the end.
func (p *Playback) Wake() time.Time {
	if p.paused || p.Ended() {
		return time.Time{}
	}
	return p.steppedAt.Add(p.period())
}

// period is how long the present state stays on screen.
func (p *Playback) period() time.Duration {
	next := min(p.next, len(p.replay.steps)-1)
	return time.Duration(float64(p.replay.steps[next].ends-p.replay.timeAt(next)) / p.speed)
}

func (p *Playback) advance(now time.Time) {
	for due := p.Wake(); !due.IsZero() && !due.After(now); due = p.Wake() {
		p.steppedAt = due
		p.step()
	}
}

func (p *Playback) step() {
	p.state.Step(&p.replay.steps[p.next].Frame)
	for seat, snake := range p.state.Snakes {
		if snake.Death.Tick == p.state.Tick {
			death := player.Death{Death: snake.Death, At: p.steppedAt, Seat: game.Seat(seat), Victim: snake.Player}
			if killer := p.state.Snake(snake.Death.By); killer != nil {
				death.Killer = killer.Player
			}
			p.deaths = append(p.deaths[max(0, len(p.deaths)+1-keptDeaths):], death)
		}
	}
	p.next++
	if k := p.replay.keyframeBefore(p.next); k.next == p.next {
		p.state.CopyFrom(k.state)
	}
}

// moveTo shows the state before steps[next], with its move complete.
func (p *Playback) moveTo(now time.Time, next int) {
	next = min(max(next, 0), len(p.replay.steps))
	if k := p.replay.keyframeBefore(next); next < p.next || k.next > p.next+1 {
		p.state.CopyFrom(k.state)
		p.next, p.deaths = k.next, nil
	}
	for p.next < next {
		// A death that is passed over has the age that it would have had.
		p.steppedAt = now.Add(p.replay.timeAt(p.next+1) - p.replay.timeAt(next))
		p.step()
	}
	p.steppedAt = now
	if p.paused {
		p.steppedAt = now.Add(-p.period())
	}
}

// SetPaused stops or resumes. Resuming at the end starts again.
func (p *Playback) SetPaused(now time.Time, paused bool) {
	p.advance(now)
	if !paused && p.Ended() {
		p.paused = false
		p.moveTo(now, 0)
	} else if p.paused != paused {
		p.paused, p.steppedAt = paused, now.Add(-p.period())
	}
}

// Step pauses, and moves by a number of ticks: back, if it is negative.
func (p *Playback) Step(now time.Time, ticks int) {
	p.SetPaused(now, true)
	p.moveTo(now, p.next+ticks)
}

// Seek moves to a time since the beginning, or the nearer end.
func (p *Playback) Seek(now time.Time, to time.Duration) {
	next, _ := slices.BinarySearchFunc(p.replay.steps, to+1, func(s step, t time.Duration) int { return cmp.Compare(s.ends, t) })
	p.moveTo(now, next)
}

// SetSpeed changes the pace, within minSpeed and maxSpeed.
func (p *Playback) SetSpeed(now time.Time, speed float64) {
	p.advance(now)
	speed = min(max(speed, minSpeed), maxSpeed)
	p.steppedAt = now.Add(-time.Duration(float64(now.Sub(p.steppedAt)) * p.speed / speed))
	p.speed = speed
}

// Speed returns the pace, where 1 is as it was played.
func (p *Playback) Speed() float64 { return p.speed }

// Paused reports whether the playback has been stopped.
func (p *Playback) Paused() bool { return p.paused }

// Ended reports whether the last tick has been played.
func (p *Playback) Ended() bool { return p.next == len(p.replay.steps) }

// Position returns the time since the beginning.
func (p *Playback) Position() time.Duration { return p.replay.timeAt(p.next) }

// Banner says in a few words where the playback stands.
func (p *Playback) Banner() string {
	clock := func(d time.Duration) string { return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second) }
	banner := fmt.Sprintf("replay %s/%s", clock(p.Position()), clock(p.replay.Length))
	if p.speed != 1 {
		banner += fmt.Sprintf(" ×%.3g", p.speed)
	}
	switch {
	case p.replay.CutShort:
		banner += " · cut short"
	case p.Ended():
		banner += " · end"
	}
	if p.paused && !p.Ended() {
		banner += " · paused"
	}
	return banner
}

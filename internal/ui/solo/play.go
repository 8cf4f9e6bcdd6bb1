// Package solo is the pages for playing alone with a goal: the first game, the ladder, the daily
// challenge and the player's record. They need no server.
package solo

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/player/match"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/shell"
)

const (
	// endingTime is how long the board stays after the ending. An arena respawns a snake no sooner.
	endingTime = time.Second
	// resumeTime is the countdown after a pause.
	resumeTime = 2 * time.Second
	keptDeaths = 8
)

// A play is the page of an attempt, and its clock. It is the [shell.SessionPage] while it is
// open, and stands still whenever another page covers it.
type play struct {
	app     *shell.App
	attempt *attempt.Attempt
	// timer signals on changed when the next step is due.
	timer   *time.Timer
	changed chan struct{}
	// due is when that is. It is zero during a pause.
	due time.Time
	// resumesAt ends the countdown after a pause. endedAt is zero until the attempt has an ending.
	resumesAt, endedAt time.Time
	// earlier is the stage's best before this attempt.
	earlier record.Best

	renderer  board.Renderer
	match     player.Match
	goal      picture.Stage
	standings bool
	boostKey  match.BoostKey
	menu      shell.Page
}

// Play starts an attempt at a stage.
func Play(a *shell.App, s *stage.Stage) {
	me := game.Player{Name: a.PlayerName(), Colour: uint8(max(0, a.Settings.Colour-1))}
	p := &play{app: a, attempt: attempt.New(s, me), changed: make(chan struct{}, 1), earlier: a.Record.Best(s)}
	p.timer = time.AfterFunc(s.Period, func() { wait.TrySend(p.changed, struct{}{}) })
	now := time.Now()
	p.due = now.Add(s.Period)
	p.show(now)
	a.Recorder.Begin(p.attempt.State, s.Name, []game.Seat{attempt.Seat}, s.Period)
	a.ClearPageToast()
	a.Session = p
	a.Push(p)
}

func (p *play) Changed() <-chan struct{} { return p.changed }
func (p *play) Playing() bool            { return true }
func (p *play) Typing() bool             { return false }
func (p *play) WarnBeforeQuit() bool     { return false }
func (p *play) ended() bool              { return !p.endedAt.IsZero() }

// Update plays the step that is due, if one is.
func (p *play) Update() {
	now, period := time.Now(), p.attempt.Stage.Period
	switch {
	case p.app.Top() != p:
		p.due = time.Time{}
		return
	case p.due.IsZero():
		p.resumesAt = now.Add(resumeTime)
		p.due = p.resumesAt
	case now.Before(p.due):
	case p.ended() && now.Sub(p.endedAt) >= endingTime:
		p.app.Pop()
		showResults(p.app, p.attempt, p.earlier)
		return
	default:
		p.step(now)
		// A machine that falls behind slows the game down: a burst of steps could not be steered.
		if p.due = p.due.Add(period); p.due.Sub(now) < period/2 {
			p.due = now.Add(period)
		}
	}
	p.timer.Reset(time.Until(p.due))
}

func (p *play) step(now time.Time) {
	t := p.attempt
	if p.ended() && (t.Ending != attempt.Died || t.State.Over || t.State.Tick+1 >= t.Snake().Death.Tick+t.Stage.Ticks(endingTime)) {
		return
	}
	var frame *game.Frame
	if bot := p.app.Bot; bot != nil {
		frame = t.StepBot(bot)
	} else {
		frame = t.StepPressed()
	}
	p.app.Recorder.Frame(frame, t.State, t.Stage.Period)
	p.noteDeaths(now)
	p.show(now)
	if t.Ending != attempt.Playing && !p.ended() {
		p.endedAt = now
		p.save()
	}
}

func (p *play) noteDeaths(now time.Time) {
	s, m := p.attempt.State, &p.match
	for i, snake := range s.Snakes {
		if snake.Death.Tick != s.Tick {
			continue
		}
		death := player.Death{Death: snake.Death, At: now, Seat: game.Seat(i), Victim: snake.Player}
		if killer := s.Snake(snake.Death.By); killer != nil {
			death.Killer = killer.Player
		}
		m.Deaths = append(slices.Clip(m.Deaths[max(0, len(m.Deaths)+1-keptDeaths):]), death)
		if death.Seat == attempt.Seat {
			p.app.Ring()
		}
	}
}

func (p *play) save() {
	s, result, now := p.attempt.Stage, p.attempt.Result(), time.Now()
	p.app.ChangeRecord(func(r *record.Record) { r.Tried(s, result, now) })
}

// Close counts an attempt that is given up as a try, with what it had won. The first game is offered again.
func (p *play) Close() {
	if !p.ended() && p.attempt.Begun() && p.attempt.Stage.Kind != stage.FirstGame {
		p.save()
	}
	p.timer.Stop()
	p.app.Recorder.End()
	p.app.Session = nil
}

package solo

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/tick"
)

// show takes what the board draws from the attempt as it is now. The goal stands still at the ending.
func (p *play) show(now time.Time) {
	s := p.attempt.State.Clone()
	p.match = player.Match{
		State: s, Snakes: make([]tick.Shown, len(s.Snakes)), Tick: s.Tick, Period: p.attempt.Stage.Period,
		SteppedAt: now, ConfirmedAt: now, Deaths: p.match.Deaths,
	}
	for i, snake := range s.Snakes {
		if snake.Alive {
			p.match.Snakes[i] = tick.Shown{Body: snake.Body, Heading: snake.Heading, Boosting: snake.Boosting, Predicted: game.Seat(i) == attempt.Seat}
		}
	}
	if !p.ended() {
		p.goal = goalOf(p.attempt)
	}
}

// goalOf lights the stars that have been won, or in a race those that still can be.
func goalOf(t *attempt.Attempt) picture.Stage {
	g, count := t.Stage.Goal, t.Measure(t.Stage.Goal.Count)
	row := picture.Stage{Title: t.Stage.Title(), Tip: t.Tip()}
	if t.Ending != attempt.Playing && t.Ending != attempt.Died { // the board has its own words for a death
		row.Ending = why(t)
	}
	if g.IsRace() {
		cost := t.Measure(g.Cost)
		medal := g.MedalFor(cost)
		row.Progress, row.Share = fmt.Sprintf("%g of %s", count, g.Count.Amount(float64(g.Target))), count/float64(g.Target)
		row.Medals, row.Next = int(medal), running(g.Cost, cost)
		if medal > stage.NoMedal {
			row.Next += fmt.Sprintf(", %s allows %g", medal, g.Limit(medal))
		}
		return row
	}
	medal := g.MedalFor(count)
	row.Progress, row.Share, row.Medals, row.Next = running(g.Count, count), count/g.Limit(stage.Gold), int(medal), "gold!"
	if medal < stage.Gold {
		row.Next = fmt.Sprintf("%s at %s", medal+1, g.Needs(medal+1))
	}
	return row
}

// running keeps a time's tenths, so that the row does not jump.
func running(m stage.Measure, value float64) string {
	if m == stage.Seconds || m == stage.Survived {
		return fmt.Sprintf("%.1f s", value)
	}
	return m.Amount(value)
}

func (p *play) DrawBoard(screen tcell.Screen) (drawn bool) {
	a, goal, match := p.app, p.goal, p.match
	room := &player.Room{Seats: []game.Seat{attempt.Seat}}
	keys := cmp.Or(help.SteeringKeys(a, 0, 0), "your keys")
	boost := help.BoostKeys(a, 1)
	goal.Tip = strings.NewReplacer("{keys}", strings.Replace(keys, "Arrows", "the arrow keys", 1), "{boost}", boost).Replace(goal.Tip)
	if time.Now().Before(p.resumesAt) && a.Top() == p {
		room.Paused, room.StartsAt, goal.Tip = true, p.resumesAt, ""
	}
	match.Snakes[attempt.Seat].Heading = p.attempt.Aim() // the head turns at once
	hint := widget.If(match.State.Rules.Boost, boost+" boost  ", "") + keys + " steer  Esc pause  " + a.Settings.Keys.Hint(keymap.Help) + " keys"
	view := player.View{Status: player.Online, Room: room, Match: &match}
	a.RenderBoard(screen, &p.renderer, view, board.Options{Stage: &goal, Hint: hint, Standings: p.standings, Offline: true})
	return true
}

func (p *play) Draw(whole widget.Area) { p.DrawBoard(whole.Canvas) }

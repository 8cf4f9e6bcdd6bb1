package solo

import (
	"fmt"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/viewer"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

const (
	// ignoreKeysFor is how long keys that were meant for the snake are ignored.
	ignoreKeysFor = 500 * time.Millisecond
	// starTime is the wait before each star lights.
	starTime         = 250 * time.Millisecond
	deathReplaySpeed = 0.5
)

// results is the page after an attempt. Its first row is the next step.
type results struct {
	*shell.ListPage
	app     *shell.App
	attempt *attempt.Attempt
	earlier record.Best
	opened  time.Time
}

func showResults(a *shell.App, t *attempt.Attempt, earlier record.Best) {
	r := &results{app: a, attempt: t, earlier: earlier, opened: time.Now()}
	r.ListPage = a.NewListPage(t.Stage.Title(), r.rows)
	r.OnClose = a.ClearPageToast
	r.OnKey = func(ev *tcell.EventKey) bool {
		return time.Since(r.opened) < ignoreKeysFor && ev.Key() != tcell.KeyEnter
	}
	a.Push(r)
}

func (r *results) rows() (rows []widget.Row) {
	a, s, medal := r.app, r.attempt.Stage, r.attempt.Result().Medal
	again := a.Button(widget.If(medal == stage.NoMedal, "Try again", "Play again"), func() { Play(a, s) })
	again.Help = widget.If(medal == stage.NoMedal, s.Idea, s.Task())
	switch next := r.next(); {
	case canShare(a, s):
		rows = []widget.Row{again, shareRow(a, s)}
	case next == nil:
		rows = []widget.Row{again}
	case medal == stage.NoMedal && s.Kind == stage.OnLadder:
		rows = []widget.Row{again, r.stageRow("Skip to ", next)}
	default:
		rows = []widget.Row{r.stageRow("On to ", next), again}
	}
	if r.attempt.Ending == attempt.Died {
		rows = append(rows, widget.Row{Label: "Replay my death", Choose: r.replayDeath})
	}
	return append(rows, a.Button("Leave", nil))
}

// next returns the stage above this one, if that is open. From the top it leads to a medal that is still to win.
func (r *results) next() *stage.Stage {
	s, ladder := r.attempt.Stage, stage.Ladder()
	switch {
	case s.Kind == stage.Daily:
	case s.Number < len(ladder) && r.app.Record.IsOpen(ladder[s.Number]):
		return ladder[s.Number]
	case s.Number == len(ladder) && r.attempt.Result().Medal > stage.NoMedal && Next(r.app) != s:
		return Next(r.app)
	}
	return nil
}

func (r *results) stageRow(verb string, s *stage.Stage) widget.Row {
	title := s.Title()
	row := r.app.Button(verb+strings.ToLower(title[:1])+title[1:], func() { Show(r.app, s) })
	row.Help = s.Idea
	return row
}

func (r *results) replayDeath() {
	if clip := r.app.Recorder.LastDeath(); clip != nil {
		viewer.Show(r.app, clip).Playback.SetSpeed(time.Now(), deathReplaySpeed)
	}
}

var deaths = map[game.Cause]string{
	game.HitWall: "You hit a wall", game.Starved: "You died of hunger", game.HitSelf: "You ran into yourself",
	game.HitBody: "You ran into a snake", game.HitHead: "You met a snake head on",
}

// why says how an attempt has ended.
func why(t *attempt.Attempt) string {
	switch cost := t.Stage.Goal.Cost; {
	case t.Ending == attempt.Died:
		return deaths[t.Snake().Death.Cause]
	case !t.Stage.Rules.Mode.DropIn():
		return widget.If(t.State.Winners.Has(attempt.Seat), "You win the match", "The match is lost")
	case t.Ending == attempt.Reached:
		return "You made it"
	case t.Ending == attempt.Spent && cost == stage.Turns:
		return "Too many turns"
	}
	return "Time is up"
}

// headline gives the medal and the figure, or how far a race got.
func (r *results) headline() string {
	g, result := r.attempt.Stage.Goal, r.attempt.Result()
	switch {
	case result.Medal > stage.NoMedal:
		return fmt.Sprintf("%s! %v", widget.Sentence(result.Medal.String()), result)
	case g.IsRace() && result.Value < float64(g.Target):
		return fmt.Sprintf("No medal: %g of %s", result.Value, g.Count.Amount(float64(g.Target)))
	}
	return fmt.Sprint("No medal: ", result)
}

// comment praises only a medal that beats an earlier one, and names the next medal to win.
func (r *results) comment() string {
	g, result := r.attempt.Stage.Goal, r.attempt.Result()
	parts := []string{why(r.attempt) + "."}
	switch {
	case r.app.Bot != nil:
		return parts[0] + " A bot's result is not kept."
	case r.earlier.Medal == stage.NoMedal:
	case result.Beats(r.earlier.Result):
		parts = append(parts, fmt.Sprintf("A new best, after %v!", r.earlier.Result))
	default:
		parts = append(parts, fmt.Sprintf("Your best is %v.", r.earlier.Result))
	}
	if next := max(result.Medal, r.earlier.Medal) + 1; next <= stage.Gold && (next > stage.Bronze || !g.IsRace()) {
		parts = append(parts, fmt.Sprintf("For %s: %s.", next, limit(g, next)))
	}
	return strings.Join(parts, " ")
}

func (r *results) Draw(whole widget.Area) {
	const menuWidth = 38
	a, t := r.app, whole.Theme
	body, footer := shell.DrawHeader(whole, r.attempt.Stage.Title(), status(a, r.attempt.Stage))
	body = drawShare(a, body, r.attempt.Stage)
	comment := body.Wrap(r.comment())
	rows := 2 + len(comment) + r.List.Len()
	if top := starRows + 2; body.H >= top+rows && body.W >= 3*starWidth {
		body = body.Middle(body.W, top+rows)
		drawBigStars(body.Middle(3*starWidth, body.H), r.lit())
		body = body.Below(top - 1)
	}
	body.Centre(0, t.Accent, r.headline())
	for i, line := range comment {
		body.Centre(1+i, t.Text, line)
	}
	r.List.Draw(body.Middle(menuWidth, body.H).Below(min(2+len(comment), body.H-2)), true)
	a.DrawFooter(footer, r.List.Selected().Help, a.ListHints(footer, r.List, "leave")...)
}

// lit returns how many stars shine by now.
func (r *results) lit() stage.Medal {
	medal, n := r.attempt.Result().Medal, time.Since(r.opened)/starTime
	if !r.app.Animated() || n >= time.Duration(medal) {
		return medal
	}
	r.app.RedrawAt(r.opened.Add((n + 1) * starTime))
	return stage.Medal(n)
}

package solo

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

func (p *play) Key(ev *tcell.EventKey) {
	switch entry := p.binding(ev); {
	case p.ended():
	case entry.Boosts:
		p.boostUntil(p.boostKey.Press(time.Now()))
	case entry.Dir != game.Straight:
		if until, wasHeld := p.boostKey.Interrupt(time.Now()); wasHeld {
			p.boostUntil(until)
		}
		p.attempt.Press(entry.Dir)
	case ev.Key() == tcell.KeyEscape || entry.Action == keymap.Pause:
		p.Pause()
	case entry.Action == keymap.Scores:
		p.standings = !p.standings
	case entry.Action == keymap.Help:
		p.app.ShowHelp()
	}
}

func (p *play) binding(ev *tcell.EventKey) keymap.Entry {
	return p.app.Binding(keymap.Alone|widget.If(p.attempt.Stage.Rules.Boost, keymap.WithBoost, 0), ev)
}

// boostUntil boosts in the steps that are due before a time, and at least in the next.
func (p *play) boostUntil(t time.Time) {
	p.attempt.Boost(1 + p.attempt.Stage.Ticks(max(0, t.Sub(p.due))))
}

// Pause opens the menu, which has the goal again.
func (p *play) Pause() {
	if p.ended() {
		return
	}
	a, s := p.app, p.attempt.Stage
	leave := func() { a.Dismiss(p) }
	menu := a.ShowDialog("Paused", s.Task(),
		a.Button("Back to the game", nil),
		widget.Row{Label: "Start again", Choose: func() { leave(); Play(a, s) }},
		widget.Row{Label: "Keys", Choose: a.ShowHelp},
		widget.Row{Label: "Leave", Choose: leave})
	menu.OnKey = func(ev *tcell.EventKey) bool {
		resumes := p.binding(ev).Action == keymap.Pause
		if resumes {
			a.Pop()
		}
		return resumes
	}
	p.menu = menu
}

// UndoEscape closes the menu, and plays on with no new countdown.
func (p *play) UndoEscape() {
	if p.app.Top() == p.menu {
		p.app.Pop()
		p.due = time.Now().Add(max(p.attempt.Stage.Period, time.Until(p.resumesAt)))
	}
}

// Package viewer is the page that plays a replay.
package viewer

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

const seekStep = 5 * time.Second

// A Viewer plays a replay.
type Viewer struct {
	app       *shell.App
	Playback  *replay.Playback
	renderer  board.Renderer
	camera    Camera
	standings bool
	OnClose   func()
}

// Show starts playing a replay.
func Show(a *shell.App, r *replay.Replay) *Viewer {
	v := &Viewer{app: a, Playback: r.Play(time.Now()), OnClose: func() {}}
	if len(r.Mine) > 0 {
		v.camera = Camera{r.Mine[0], true}
	}
	a.ClearToast()
	if r.CutShort {
		a.Warn("This recording was cut short. It plays as far as it goes.")
	}
	a.Push(v)
	return v
}

func (v *Viewer) DrawBoard(screen tcell.Screen) (drawn bool) {
	p, key := v.Playback, v.app.Settings.Keys.Hint
	view := p.View(time.Now())
	o := board.Options{Banner: p.Banner(), Speed: p.Speed(), Standings: v.standings, Follow: v.camera.Seat, Following: v.camera.Following}
	o.Hint = fmt.Sprintf("Esc back  %s %s  %s/%s seek  %s/%s speed  %s keys",
		key(keymap.Pause), widget.If(p.Ended(), "again", widget.If(p.Paused(), "play", "pause")),
		key(keymap.Rewind), key(keymap.Skip), key(keymap.Faster), key(keymap.Slower), key(keymap.Help))
	v.app.RenderBoard(screen, &v.renderer, view, o)
	v.app.RedrawAt(p.Wake())
	return true
}

func (v *Viewer) Draw(whole widget.Area) { v.DrawBoard(whole.Canvas) }

func (v *Viewer) Key(ev *tcell.EventKey) {
	a, p, now := v.app, v.Playback, time.Now()
	switch a.Binding(keymap.Replay, ev).Action {
	case keymap.Pause:
		p.SetPaused(now, !p.Paused() && !p.Ended())
	case keymap.Rewind:
		p.Seek(now, p.Position()-seekStep)
	case keymap.Skip:
		p.Seek(now, p.Position()+seekStep)
	case keymap.Restart:
		p.Seek(now, 0)
	case keymap.Back:
		p.Step(now, -1)
	case keymap.Forward:
		p.Step(now, 1)
	case keymap.Slower:
		p.SetSpeed(now, p.Speed()/2)
	case keymap.Faster:
		p.SetSpeed(now, p.Speed()*2)
	case keymap.Scores:
		v.standings = !v.standings
	case keymap.Follow:
		v.camera.Next(p.View(now).Match.State)
	case keymap.Help:
		p.Step(now, 0)
		a.ShowHelp()
	default:
		if a.MenuKey(ev).Key() == tcell.KeyEscape || ev.Key() == tcell.KeyEnter || a.Binding(keymap.Room, ev).Action == keymap.Death {
			a.Dismiss(v)
		}
	}
}

func (v *Viewer) Typing() bool { return false }
func (v *Viewer) Close()       { v.OnClose() }

// A Camera says which snake is followed by someone who is not steering.
type Camera struct {
	Seat game.Seat
	// Following is unset to follow the leader.
	Following bool
}

// Next goes through the seats, and from the last back to the leader.
func (c *Camera) Next(s *game.State) {
	for seat := widget.If(c.Following, c.Seat+1, 0); int(seat) < len(s.Snakes); seat++ {
		if s.Snakes[seat].Seated {
			*c = Camera{seat, true}
			return
		}
	}
	*c = Camera{}
}

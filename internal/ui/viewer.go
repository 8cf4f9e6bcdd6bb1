package ui

import (
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/replay"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
)

const seekBy = 5 * time.Second

// A viewer plays a replay.
type viewer struct {
	app      *app
	playback *replay.Playback
	renderer board.Renderer
	camera   camera
	table    bool
	closed   func()
}

func (a *app) watch(r *replay.Replay) *viewer {
	v := &viewer{app: a, playback: r.Play(time.Now()), closed: func() {}}
	if len(r.Mine) > 0 {
		v.camera = camera{r.Mine[0], true}
	}
	if a.toast = (toast{}); r.CutShort {
		a.warn("This recording was cut short. It plays as far as it goes.")
	}
	a.push(v)
	return v
}

func (v *viewer) drawBoard(screen tcell.Screen, now time.Time) (again time.Time, drawn bool) {
	a, p, key := v.app, v.playback, v.app.Settings.Keys.Hint
	view, o := p.View(now), a.boardOptions()
	o.Banner, o.Follow, o.Following = p.Banner(), v.camera.seat, v.camera.following
	o.Speed, o.Standings = p.Speed(), v.table
	o.Hint = fmt.Sprintf("Esc back  %s %s  %s/%s seek  %s/%s speed  %s keys",
		key(keys.Pause), pick(p.Ended(), "again", pick(p.Paused(), "play", "pause")),
		key(keys.Rewind), key(keys.Skip), key(keys.Faster), key(keys.Slower), key(keys.Help))
	return deadline.Earliest(a.render(&v.renderer, screen, now, view, o), p.Wake()), true
}

func (v *viewer) draw(whole menu.Area, now time.Time) (again time.Time) {
	again, _ = v.drawBoard(whole.Canvas, now)
	return again
}

func (v *viewer) key(ev *tcell.EventKey) {
	a, p, now := v.app, v.playback, time.Now()
	switch a.action(keys.Replay, ev).Action {
	case keys.Pause:
		p.SetPaused(now, !p.Paused() && !p.Ended())
	case keys.Rewind:
		p.Seek(now, p.Position()-seekBy)
	case keys.Skip:
		p.Seek(now, p.Position()+seekBy)
	case keys.Restart:
		p.Seek(now, 0)
	case keys.Back:
		p.Step(now, -1)
	case keys.Forward:
		p.Step(now, 1)
	case keys.Slower:
		p.SetSpeed(now, p.Speed()/2)
	case keys.Faster:
		p.SetSpeed(now, p.Speed()*2)
	case keys.Scores:
		v.table = !v.table
	case keys.Follow:
		v.camera.next(p.View(now).Match.State)
	case keys.Help:
		p.Step(now, 0)
		a.showHelp()
	default:
		if a.inMenu(ev).Key() == tcell.KeyEscape || ev.Key() == tcell.KeyEnter || a.action(keys.Room, ev).Action == keys.Death {
			a.dismiss(v)
		}
	}
}

func (v *viewer) typing() bool { return false }
func (v *viewer) close()       { v.closed() }

// withToast hands the toast to the board, which has a place for notices.
func (a *app) withToast(view player.View, now time.Time) player.View {
	if now.Before(a.toast.until()) {
		view.Notices = append(view.Notices[:len(view.Notices):len(view.Notices)], player.Notice{At: a.toast.at, Text: a.toast.text})
	}
	return view
}

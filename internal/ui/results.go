package ui

import (
	"fmt"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// reflexesFor is how long keys that were meant for the snake are ignored after a match.
const reflexesFor = 700 * time.Millisecond

// tableWidth keeps the figures near the names on a wide screen.
const tableWidth = 56

// results is the screen after a match.
type results struct {
	*visit
	list   *menu.List
	opened time.Time
	// closed is set once the player has gone on to the room.
	closed bool
}

func (r *results) open() {
	r.list, r.opened, r.closed = menu.NewList(r.rows), time.Now(), false
	if r.offline == nil {
		return
	}
	for _, p := range r.view.Room.Placings {
		if r.mine(p) {
			r.offline.observe(p.Score, p.Longest)
			r.offline.finish(r.app, p.Won)
			return
		}
	}
}

func (r *results) mine(p lobby.Placing) bool { return slices.Contains(r.view.Room.Seats, p.Seat) }

func (r *results) rows() (rows []menu.Row) {
	switch {
	case r.view.Room.Open:
	case r.ready():
		rows = append(rows, menu.Row{ID: "again", Label: "Not ready after all", Choose: r.toggleReady})
	default:
		rows = append(rows, menu.Row{ID: "again", Label: "Play again", Choose: func() { r.session.Send(&player.Rematch{}) }})
	}
	if r.offline == nil {
		rows = append(rows, menu.Row{Label: "Room and standings", Choose: func() { r.closed = true }})
	}
	if r.match.diedAt > 0 {
		rows = append(rows, menu.Row{Label: "Replay my death", Choose: r.replayDeath})
	}
	return append(rows, menu.Row{Label: "Leave", Choose: r.leave})
}

func (r *results) key(ev *tcell.EventKey) {
	if ev.When().Sub(r.opened) < reflexesFor && ev.Key() != tcell.KeyEnter || !r.roomKey(r.list, ev) {
		return
	}
	if r.offline != nil {
		r.leave()
	} else {
		r.closed = true
	}
}

func (r *results) verdict() string {
	room := r.view.Room
	switch winner := slices.IndexFunc(room.Placings, func(p lobby.Placing) bool { return p.Won }); {
	case winner < 0:
		return pick(room.Settings.Rules.Mode.DropIn(), "The match is over", "A draw")
	case room.Settings.Rules.Teams > 0:
		return fmt.Sprintf("The %s team wins!", r.app.theme.TeamName(room.Placings[winner].Team))
	case len(room.Seats) == 1 && r.mine(room.Placings[winner]):
		return "You win!"
	default:
		return room.Placings[winner].Name + " wins!"
	}
}

func (r *results) draw(whole menu.Area, now time.Time) (again time.Time) {
	a, room := r.app, r.view.Room
	body, foot := a.frame(whole, "Results", r.status())
	left, right := columns(body, max(listWidth, body.W*2/5))
	choices := left.Below(left.H - r.list.Len())
	stage := left.Part(0, 0, left.W, left.H-choices.H-1)
	age := pick(a.Settings.ReducedMotion || a.LowBandwidth, partyFor, now.Sub(r.opened))
	if right.W == 0 {
		right = stage.Below(1)
	} else if r.drawPodium(stage.Below(2), age); age < partyFor {
		again = now.Add(animationStep)
	}
	stage.Centre(0, a.theme.Accent, r.verdict())
	r.list.Draw(choices, !r.chat.open)

	if r.offline == nil && right.H > 12 {
		chatRows := max(4, right.H-len(room.Placings)-4)
		r.chat.draw(right.Below(right.H - chatRows))
		news, style, tick := r.roomNews(now)
		right.Print(0, right.H-chatRows-1, style, news)
		right.H, again = right.H-chatRows-1, deadline.Earliest(again, tick)
	}
	if r.offline != nil && r.offline.counts && right.H > len(room.Placings)+5 {
		a.drawBest(right.Below(len(room.Placings)+2), r.offline.choices.Kind)
	}
	r.drawTable(right)
	r.drawRoomFoot(foot, now, r.list, pick(r.offline == nil, "room", "leave"))
	return again
}

// drawTable keeps my own row in sight when there are more than fit.
func (r *results) drawTable(area menu.Area) {
	t, placings := area.Theme, slices.Clone(r.view.Room.Placings)
	if mine := slices.IndexFunc(placings, r.mine); area.H > 1 && mine >= area.H-1 {
		placings[area.H-2] = placings[mine]
	}
	area = area.Part(0, 0, min(area.W, tableWidth), area.H)
	cells := func(texts ...string) (cells []menu.Cell) {
		for i, width := range []int{-2, 0, -4, -5, -5, -4} {
			if i != 2 || !r.view.Room.Settings.Rules.Mode.DropIn() {
				cells = append(cells, menu.Cell{Text: texts[i], Style: t.Text, Width: width})
			}
		}
		return cells
	}
	area.Cells(0, r.app.heading(cells("", "Name", "Won", "Score", "Kills", "Len")).Cells)
	for i, p := range placings {
		row := cells(fmt.Sprint(p.Place), p.Name+pick(r.mine(p), " (you)", ""), fmt.Sprint(p.Rounds), fmt.Sprint(p.Score), fmt.Sprint(p.Kills), fmt.Sprint(p.Longest))
		row[1].Style = r.colourOf(p.Player).Bold(r.mine(p))
		area.Cells(1+i, row)
	}
}

package session

import (
	"fmt"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// ignoreKeysFor is how long keys that were meant for the snake are ignored after a match.
const ignoreKeysFor = 700 * time.Millisecond

// tableWidth keeps the figures near the names on a wide screen.
const tableWidth = 56

// results is the screen after a match.
type results struct {
	*Page
	list   *widget.List
	opened time.Time
	// closed is set once the player has gone on to the room.
	closed bool
}

func (r *results) open() {
	r.list, r.opened, r.closed = widget.NewList(r.rows), time.Now(), false
}

func (r *results) mine(p lobby.Placing) bool { return slices.Contains(r.view.Room.Seats, p.Seat) }

func (r *results) rows() (rows []widget.Row) {
	switch {
	case r.view.Room.Open:
	case r.ready():
		rows = append(rows, widget.Row{ID: "again", Label: "Not ready after all", Choose: r.toggleReady})
	default:
		rows = append(rows, widget.Row{ID: "again", Label: "Play again", Choose: func() { r.conn.Send(&player.Rematch{}) }})
	}
	if r.offline == nil {
		rows = append(rows, widget.Row{Label: "Room and standings", Choose: func() { r.closed = true }})
	}
	if r.match.diedAt > 0 {
		rows = append(rows, widget.Row{Label: "Replay my death", Choose: r.replayDeath})
	}
	return append(rows, widget.Row{Label: "Leave", Choose: r.leave})
}

func (r *results) key(ev *tcell.EventKey) {
	if ev.When().Sub(r.opened) < ignoreKeysFor && ev.Key() != tcell.KeyEnter {
		return
	}
	back := r.roomKey(r.list, ev)
	if back && r.offline != nil {
		r.leave()
	} else if back {
		r.closed = true
	}
}

func (r *results) headline() string {
	room := r.view.Room
	switch winner := slices.IndexFunc(room.Placings, func(p lobby.Placing) bool { return p.Won }); {
	case winner < 0:
		return widget.If(room.Settings.Rules.Mode.DropIn(), "The match is over", "A draw")
	case room.Settings.Rules.Teams > 0:
		return fmt.Sprintf("The %s team wins!", r.app.Theme.TeamName(room.Placings[winner].Team))
	case len(room.Seats) == 1 && r.mine(room.Placings[winner]):
		return "You win!"
	default:
		return room.Placings[winner].Name + " wins!"
	}
}

func (r *results) draw(whole widget.Area) {
	a, room := r.app, r.view.Room
	body, footer := shell.DrawHeader(whole, "Results", r.status())
	left, right := shell.Split(body, max(shell.ListWidth, body.W*2/5))
	menu := left.Below(left.H - r.list.Len())
	podium := left.Part(0, 0, left.W, left.H-menu.H-1)
	age := widget.If(a.Animated(), time.Since(r.opened), celebrationTime)
	if right.W == 0 {
		right = podium.Below(1)
	} else {
		r.drawPodium(podium.Below(2), age)
	}
	podium.Centre(0, a.Theme.Accent, r.headline())
	r.list.Draw(menu, !r.chat.typing)

	if r.offline == nil && right.H > 12 {
		const waitingRows = 2
		chatRows := max(3, right.H-len(room.Placings)-2-waitingRows)
		r.chat.draw(right.Below(right.H - chatRows))
		r.drawWaitingFor(right.Part(0, right.H-chatRows-waitingRows, right.W, waitingRows))
		right.H -= chatRows + waitingRows
	}
	if r.offline != nil && r.offline.recordsBests && right.H > len(room.Placings)+5 {
		rules.DrawBest(right.Below(len(room.Placings)+2), a.History.Best(r.offline.choices.Kind))
	}
	r.drawTable(right)
	r.drawRoomFooter(footer, r.list, widget.If(r.offline == nil, "room", "leave"))
}

// drawTable keeps the player's own row in sight when there are more than fit.
func (r *results) drawTable(area widget.Area) {
	placings := slices.Clone(r.view.Room.Placings)
	if mine := slices.IndexFunc(placings, r.mine); area.H > 1 && mine >= area.H-1 {
		placings[area.H-2] = placings[mine]
	}
	columns := widget.Columns{-2, 0, -4, -5, -5, -4}
	rows := []widget.Row{columns.Heading("", "Name", "Won", "Score", "Kills", "Len")}
	for _, p := range placings {
		cells := columns.Cells(fmt.Sprint(p.Place), p.Name+widget.If(r.mine(p), " (you)", ""),
			fmt.Sprint(p.Rounds), fmt.Sprint(p.Score), fmt.Sprint(p.Kills), fmt.Sprint(p.Longest))
		cells[1].Style = r.colourOf(p.Player).Bold(r.mine(p))
		rows = append(rows, widget.Row{Cells: cells})
	}
	if r.view.Room.Settings.Rules.Mode.DropIn() { // no rounds, so no column of rounds won
		for i := range rows {
			rows[i].Cells = slices.Delete(rows[i].Cells, 2, 3)
		}
	}
	area.Part(0, 0, tableWidth, area.H).Table(rows)
}

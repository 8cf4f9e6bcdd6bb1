package session

import (
	"fmt"
	"slices"
	"strings"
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

// repeatsWithin is longer than the time between two repeats of a key that is held down.
const repeatsWithin = 120 * time.Millisecond

// tableWidth keeps the figures near the names on a wide screen.
const tableWidth = 56

// results is the screen after a match.
type results struct {
	*Page
	list   *widget.List
	opened time.Time
	// ignoredSpace is when the space bar, which boosts, was last ignored. It stays so until it is let go.
	ignoredSpace time.Time
	// closed is set once the player has gone on to the room.
	closed bool
	// lastMatch shows that match's figures in place of the cup's table.
	lastMatch bool
}

func (r *results) open() {
	r.list, r.opened, r.closed, r.lastMatch = widget.NewList(r.rows), time.Now(), false, false
}

// mine checks the name too, since a newcomer may have the seat of one who has left.
func (r *results) mine(p lobby.Placing) bool {
	room := r.view.Room
	return slices.Contains(room.Seats, p.Seat) && slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool {
		return o.Seat == p.Seat && strings.EqualFold(o.Name, p.Name)
	})
}

func (r *results) inCup() bool    { return r.view.Room.Cup.Played > 0 }
func (r *results) showsCup() bool { return r.inCup() && !r.lastMatch }

func (r *results) playAgain() {
	if r.ready() || len(r.view.Room.Placings) == 0 {
		r.toggleReady()
	} else {
		r.conn.Send(&player.Rematch{})
	}
}

func (r *results) rows() (rows []widget.Row) {
	room := r.view.Room
	if !room.Open {
		again := widget.If(r.midCup(), "Next match", widget.If(r.inCup(), "Play another cup", "Play again"))
		rows = append(rows, widget.Row{ID: "again", Label: r.readyLabel(again), Choose: r.playAgain})
	}
	if r.controls() && !room.StartsAt.IsZero() {
		rows = append(rows, widget.Row{ID: "Start now", Label: "Take a break", Help: "The next match waits until everyone is back and ready.", Choose: r.control(player.PauseAll)})
	} else {
		rows = append(rows, r.startRows()...)
	}
	if r.inCup() {
		rows = append(rows, widget.Row{ID: "table", Label: widget.If(r.lastMatch, "The cup's table", "This match's figures"), Choose: func() { r.lastMatch = !r.lastMatch }})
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
	early := ev.When().Sub(r.opened) < ignoreKeysFor
	if ev.Rune() == ' ' && (early || ev.When().Sub(r.ignoredSpace) < repeatsWithin) {
		r.ignoredSpace = ev.When()
		return
	}
	if early && ev.Key() != tcell.KeyEnter {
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
	what := widget.If(r.inCup(), fmt.Sprintf(" match %d!", room.Cup.Played), "!")
	switch winner := slices.IndexFunc(room.Placings, func(p lobby.Placing) bool { return p.Won }); {
	case room.Cup.Over() && !r.lastMatch:
		return r.cupHeadline()
	case winner < 0:
		tied := len(room.Placings) > 1 && room.Placings[1].Place == 1
		return widget.If(tied && !room.Settings.Rules.Mode.DropIn(), "A draw", "The match is over")
	case room.Settings.Rules.Teams > 0:
		return fmt.Sprintf("The %s team wins", r.app.Theme.TeamName(room.Placings[winner].Team)) + what
	case len(room.Seats) == 1 && r.mine(room.Placings[winner]):
		return "You win" + what
	default:
		return room.Placings[winner].Name + " wins" + what
	}
}

func (r *results) draw(whole widget.Area) {
	a, room := r.app, r.view.Room
	title := widget.If(r.midCup(), fmt.Sprintf("Cup: after match %d of %d", room.Cup.Played, room.Cup.Matches), widget.If(r.inCup(), "Cup: the final table", "Results"))
	body, footer := shell.DrawHeader(whole, title, r.status())
	left, right := shell.Split(body, max(shell.ListWidth, body.W*2/5))
	menu := left.Below(left.H - r.list.Len())
	podium := left.Part(0, 0, left.W, left.H-menu.H-1)
	age := widget.If(a.Animated(), time.Since(r.opened), celebrationTime)
	switch {
	case right.W == 0:
		right = podium.Below(widget.If(room.Rating == nil, 1, 2))
	case !r.showsCup():
		r.drawPodium(podium.Below(2), room.Placings, age)
	case room.Cup.Over():
		r.drawPodium(podium.Below(2), r.cupPlacings(), age)
	default:
		r.drawNext(podium.Below(2))
	}
	podium.Centre(0, a.Theme.Accent, r.headline())
	if rating := room.Rating; rating != nil {
		change := rating.After - rating.Before
		style := widget.If(change > 0, a.Theme.Good, widget.If(change < 0, a.Theme.Warning, a.Theme.Dim))
		podium.Centre(1, style, fmt.Sprintf("%s: %d (%+d)", widget.If(room.Cup.Over(), "Rating after the match", "Your rating"), rating.After, change))
	}
	table, own := r.matchRows()
	if r.showsCup() {
		table, own = r.cupRows(right)
	}
	r.list.Draw(menu, !r.chat.typing)

	if r.offline == nil {
		right.H -= r.drawUnderTable(right, len(table))
	}
	if r.offline != nil && r.offline.recordsBests && right.H > len(room.Placings)+5 {
		rules.DrawBest(right.Below(len(room.Placings)+2), a.History.Best(r.offline.choices.Kind))
	}
	drawTable(right, table, own)
	r.drawRoomFooter(footer, r.list, widget.If(r.offline == nil, "room", "leave"))
}

// drawUnderTable shows what the room waits for, and the chat, and returns the rows that they took.
// A long table has the chat's rows until someone has something to say.
func (r *results) drawUnderTable(area widget.Area, tableRows int) int {
	const leastTable, waitingRows, leastChat = 3, 2, 3
	lines := r.view.Room.Chat
	chatting := r.chat.typing || len(lines) > 0 && !lines[len(lines)-1].At.Before(r.opened)
	chatRows := area.H - tableRows - 1 - waitingRows
	if chatRows < leastChat {
		chatRows = widget.If(chatting, leastChat, 0)
	}
	if area.H-chatRows-waitingRows < leastTable {
		chatRows = 0
	}
	if area.H-waitingRows < leastTable {
		return 0
	}
	if chatRows > 0 {
		r.chat.draw(area.Below(area.H - chatRows))
	}
	r.drawWaitingFor(area.Part(0, area.H-chatRows-waitingRows, area.W, waitingRows))
	return chatRows + waitingRows
}

// drawTable keeps the player's own row in sight when there are more than fit.
func drawTable(area widget.Area, rows []widget.Row, own int) {
	if area.H > 1 && own >= area.H-1 {
		rows[area.H-1] = rows[own+1]
	}
	area.Part(0, 0, tableWidth, area.H).Table(rows)
}

// matchRows returns the placings with their heading, and which row under that is the player's own, or -1.
func (r *results) matchRows() (rows []widget.Row, own int) {
	columns, placings := widget.Columns{-2, 0, -4, -5, -5, -4}, r.view.Room.Placings
	rows = []widget.Row{columns.Heading("", "Name", "Won", "Score", "Kills", "Len")}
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
	return rows, slices.IndexFunc(placings, r.mine)
}

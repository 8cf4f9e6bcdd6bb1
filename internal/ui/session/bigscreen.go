package session

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/ui/bigscreen"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// wayInFor is how long the way to join is kept, since finding one's own address takes system calls.
const wayInFor = 5 * time.Second

// projector is what a session keeps for the big screen.
type projector struct {
	// big is nil unless the player has chosen it.
	big   *bigscreen.Screen
	way   picture.WayIn
	wayAt time.Time
}

// showsBigScreen is false for one who has taken a seat since choosing it.
func (s *Page) showsBigScreen() bool {
	return s.big != nil && s.view.Room != nil && len(s.view.Room.Seats) == 0
}

// bigScreenRows are for spectators.
func (s *Page) bigScreenRows() []widget.Row {
	if len(s.view.Room.Seats) > 0 {
		return nil
	}
	label := widget.If(s.big == nil, "Big screen", "Leave the big screen")
	return []widget.Row{{Label: label, Help: "For a projector: large standings, replays, and how to join.", Choose: func() {
		s.app.PopTo(s)
		s.big = widget.If(s.big == nil, new(bigscreen.Screen), nil)
	}}}
}

func (s *Page) drawBigBoard(screen tcell.Screen) (drawn bool) {
	return s.big.DrawBoard(s.app, screen, time.Now(), s.view, s.wayIn())
}

// wayIn leaves out the invite, the SSH line and the passwords: secrets are not for a wall.
func (s *Page) wayIn() picture.WayIn {
	if time.Since(s.wayAt) < wayInFor {
		return s.way
	}
	addresses, label, room := s.conn.Invite().Addresses, "To join:", s.view.Room.Name
	if strings.ContainsFunc(room, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }) {
		room = `"` + room + `"`
	}
	room = " --room " + room
	if hosting, ok := shell.AsHosting(s.conn); ok {
		addresses, label, room = hosting.Addresses(), "To join, choose Find LAN games, or run", ""
	}
	s.way, s.wayAt = picture.WayIn{}, time.Now()
	if len(addresses) > 0 {
		s.way = picture.WayIn{Label: label, Command: "snake-client " + addresses[0] + room, Address: addresses[0]}
	}
	return s.way
}

func (s *Page) drawBigRoom(whole widget.Area) {
	room := s.view.Room
	big := bigscreen.Room{Headline: room.Name, Caption: "Who is here", Status: s.bigStatus(), WayIn: s.wayIn()}
	switch cup := room.Cup; {
	case cup.Played > 0:
		big.Headline, big.Caption = fmt.Sprintf("Match %d of %d", cup.Played, cup.Matches), "Points in the cup"
		if cup.Over() {
			big.Headline = s.results.cupHeadline()
		}
		for _, row := range cup.Rows {
			big.Entries = append(big.Entries, bigscreen.Entry{Name: row.Name, Figure: fmt.Sprint(row.Points), Style: s.colourOf(row.Player)})
		}
	case room.Phase == lobby.Results:
		dropIn := room.Settings.Rules.Mode.DropIn()
		big.Headline, big.Caption = s.results.headline(), widget.If(dropIn, "Points", "Rounds won")
		for _, p := range room.Placings {
			big.Entries = append(big.Entries, bigscreen.Entry{Name: p.Name, Figure: fmt.Sprint(widget.If(dropIn, p.Score, uint32(p.Rounds))), Style: s.colourOf(p.Player)})
		}
	default:
		for _, o := range room.Occupants {
			big.Entries = append(big.Entries, bigscreen.Entry{Name: o.Name, Figure: widget.If(s.member(o.Member).Ready, "(ready)", ""), Style: s.colourOf(o.Player)})
		}
	}
	big.Draw(whole)
	whole.Print(1, 0, whole.Theme.Dim, "Esc menu")
}

func (s *Page) bigStatus() string {
	room := s.view.Room
	if time.Until(room.StartsAt) <= 0 {
		return widget.If(room.Phase == lobby.Countdown, "Starting…", s.waitingFor())
	}
	next := s.nextSettings()
	if room.Cup.Matches == 0 {
		return fmt.Sprintf("The next match starts in %d…", s.secondsTo(room.StartsAt))
	}
	return fmt.Sprintf("Next: %s on %s, in %d…", next.Rules.Mode, next.Map, s.secondsTo(room.StartsAt))
}

// bigRoomKey opens a menu over the big screen, so that an owner can run the evening from it.
func (s *Page) bigRoomKey(ev *tcell.EventKey) {
	if key := s.app.MenuKey(ev).Key(); key != tcell.KeyEscape && key != tcell.KeyEnter {
		return
	}
	s.app.ShowMenu(s.view.Room.Name, func() []widget.Row {
		rules := widget.Row{Label: widget.If(s.isOwner(), "Change the game", "See the rules"), Choose: s.showRules}
		return slices.Concat(s.ownerRows(), []widget.Row{rules}, s.bigScreenRows())
	})
}

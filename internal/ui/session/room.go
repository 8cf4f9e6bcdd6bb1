package session

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/help"
	"github.com/snakewire/snakewire/internal/ui/rules"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

func (s *Page) member(id lobby.MemberID) (m lobby.Member) {
	members := s.view.Room.Members
	if i := slices.IndexFunc(members, func(m lobby.Member) bool { return m.ID == id }); i >= 0 {
		return members[i]
	}
	return m
}

func (s *Page) ready() bool   { return s.member(s.view.Room.You).Ready }
func (s *Page) isOwner() bool { return s.view.Room.Owner == s.view.Room.You }

func (s *Page) toggleReady() { s.conn.Send(&player.Ready{Ready: !s.ready()}) }

func (s *Page) readyLabel(getReady string) string {
	return widget.If(s.ready(), "Not ready after all", widget.If(len(s.view.Room.Seats) == 0, "Take a seat", getReady))
}

func (s *Page) addBot() { s.conn.Send(&player.AddBot{Level: s.view.Room.Settings.FillLevel}) }

func (s *Page) roomRows() []widget.Row {
	room := s.view.Room
	var rows []widget.Row
	if !room.Open {
		rows = append(rows, widget.Row{
			ID: "ready", Label: s.readyLabel("I am ready"), Choose: s.toggleReady,
			Help: "The match starts when everyone is ready.",
		})
	}
	rows = append(rows, s.ownerRows()...)
	rows = append(rows, widget.Row{
		ID: "rules", Label: widget.If(s.isOwner(), "Change the game", "See the rules"), Choose: s.showRules,
		Help: "The mode, map, speed, teams and more.",
	})
	if s.isOwner() {
		rows = append(rows, widget.Row{Label: "Add a bot", Choose: s.addBot, Help: "Choose a bot in the list to remove it."})
	}
	rows = append(rows, s.partyRow(), s.inviteRow())
	rows = append(rows, s.bigScreenRows()...)
	if _, hosting := shell.AsHosting(s.conn); hosting { // a host never sees the room list
		rows = append(rows, widget.Row{Label: "Leaderboard", Choose: s.showScores, Help: "The best players in all the games that you have hosted."})
	}
	rows = append(rows, widget.Row{Label: "Leave", Choose: s.leave}, widget.Gap())
	return append(rows, s.playerRows()...)
}

// partyRow chooses between watching and one to four players at this keyboard.
func (s *Page) partyRow() widget.Row {
	players := len(s.view.Room.Seats)
	return widget.Row{
		Label: "Playing here", Value: widget.If(players == 0, "only watching", text.Count(players, "player")), Help: help.WhoSteers(s.app, players),
		Adjust: func(by int) {
			s.party = partyOf(s.app.PlayerName(), (players+by+lobby.MaxParty+1)%(lobby.MaxParty+1))
			s.conn.Send(&player.Sit{Party: s.party})
		},
	}
}

// partyOf gives guests the player's own name, and the server adds a number to each.
func partyOf(name string, players int) lobby.Party {
	return lobby.Party{Watch: players == 0, Guests: slices.Repeat([]string{name}, max(0, players-1))}
}

// roomKey handles a key between matches, and reports whether it means "go back".
func (s *Page) roomKey(list *widget.List, ev *tcell.EventKey) (back bool) {
	switch action := s.app.Binding(keymap.Room, ev).Action; {
	case action == keymap.Ready && !s.view.Room.Open:
		s.toggleReady()
	case action == keymap.AddBot && s.offline == nil:
		s.addBot()
	case action == keymap.Chat && s.offline == nil:
		s.chat.startTyping()
	case s.copiesInvite(ev):
		s.copyInvite()
	case action == keymap.Mute:
		s.chat.toggleMuteAll()
	case action == keymap.Death:
		s.replayDeath()
	default:
		return s.app.ListKey(list, ev)
	}
	return false
}

// leastPreview is the fewest rows in which a map can be made out.
const leastPreview = 4

func (s *Page) drawRoom(whole widget.Area) {
	a, room := s.app, s.view.Room
	body, footer := shell.DrawHeader(whole, room.Name+widget.If(room.Locked, " (locked)", ""), s.status())
	s.drawWaitingFor(body.Part(2, 0, body.W, 1))
	top := 2
	if hosting, ok := shell.AsHosting(s.conn); ok {
		top += s.drawWaysIn(body.Part(2, 1, body.W-3, body.H/2), hosting)
	}
	listWidth := widget.If(room.Settings.Level && room.Settings.Rules.Teams > 0, 49, 44) // each adds a column
	left, right := shell.Split(body.Below(top), max(listWidth, body.W*5/11))
	if right.W == 0 {
		left, right = left.Part(0, 0, left.W, left.H-3), left.Below(left.H-3)
	} else {
		half := right.Part(0, 0, right.W, right.H/2)
		preview := half
		if s.roomMenu.Len() > left.H {
			preview = half.Below(s.drawRoster(half))
		}
		if next := s.nextMap(); next != nil && preview.H >= leastPreview {
			board.Preview(whole.Canvas, preview.X, preview.Y, preview.W, preview.H, next, a.Theme)
		}
		right = right.Below(right.Paragraph(half.H, a.Theme.Dim, rules.Describe(s.nextSettings())))
	}
	s.roomMenu.Draw(left, !s.chat.typing)
	s.chat.draw(right)
	s.drawRoomFooter(footer, s.roomMenu, "leave")
}

func (s *Page) drawRoomFooter(footer widget.Area, list *widget.List, escape string) {
	a := s.app
	if s.chat.typing {
		a.DrawFooter(footer, "", widget.Hint{Key: "Enter", Does: "send"}, widget.Hint{Key: "Esc", Does: "stop typing"})
		return
	}
	hints := a.ListHints(footer, list, escape)
	if s.offline == nil {
		if !s.view.Room.Open {
			hints = append(hints, a.Hint(keymap.Ready, "ready", s.toggleReady))
		}
		hints = append(hints, a.Hint(keymap.Chat, "chat", s.chat.startTyping), a.Hint(keymap.Invite, "invite", s.copyInvite))
	}
	a.DrawFooter(footer, list.Selected().Help, append(hints, a.Hint(keymap.Help, "keys", a.ShowHelp))...)
}

// drawWaitingFor shows the countdown to the next match, or what that match is waiting for.
func (s *Page) drawWaitingFor(area widget.Area) {
	room := s.view.Room
	switch left := time.Until(room.StartsAt); {
	case left > 0:
		area.Print(0, 0, area.Theme.Warning, fmt.Sprintf(widget.If(room.Phase == lobby.Countdown, "Starting in %d…", "The next match starts in %d…"), s.secondsTo(room.StartsAt)))
	case room.Phase == lobby.Countdown:
		area.Print(0, 0, area.Theme.Warning, "Starting…")
	default:
		area.Paragraph(0, widget.If(s.idleLeft(room.You) == "", area.Theme.Good, area.Theme.Warning), s.waitingFor())
	}
}

func (s *Page) waitingFor() string {
	room, key := s.view.Room, s.app.Settings.Keys.Hint(keymap.Ready)
	var notReady []string
	people, wanted := 0, min(room.Settings.WaitFor, s.seatCount())
	for _, m := range room.Members {
		before := people
		for _, o := range room.Occupants {
			if o.Member == m.ID && !m.Away {
				people++
			}
		}
		if !m.Ready && people > before {
			left := s.idleLeft(m.ID)
			notReady = append(notReady, m.Name+widget.If(left == "", "", " ("+left+")"))
		}
	}
	opposed := slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Team != room.Occupants[0].Team })
	switch {
	case people < wanted:
		return fmt.Sprintf("The start is held for %d players. Here so far: %d.", wanted, people)
	case len(room.Seats) == 0 && !room.Open && people < s.seatCount() && !s.showsBigScreen():
		return fmt.Sprintf("You are watching. Press %s to take a seat.", key)
	case len(room.Occupants) < 2:
		return "A match needs two snakes. Wait for someone" + widget.If(s.isOwner(), ", or add a bot.", ".")
	case room.Settings.Rules.Teams > 0 && !opposed:
		return "Everyone is on one team. Choose a player to change that."
	case len(room.Seats) > 0 && s.idleLeft(room.You) != "":
		return fmt.Sprintf("Others are waiting. Press %s, or any key within %s.", key, s.idleLeft(room.You))
	case len(room.Seats) > 0 && !s.ready() && room.Paused:
		return fmt.Sprintf("Time for a break. Press %s when you are back.", key)
	case len(room.Seats) > 0 && !s.ready():
		return fmt.Sprintf("Press %s when you are ready.", key)
	case len(notReady) > 3:
		return fmt.Sprintf("Waiting for %d players.", len(notReady))
	case len(notReady) > 0:
		return "Waiting for " + strings.Join(notReady, ", ") + "."
	}
	return "Waiting for a player."
}

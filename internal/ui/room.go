package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

func (v *visit) member(id lobby.MemberID) (m lobby.Member) {
	members := v.view.Room.Members
	if i := slices.IndexFunc(members, func(m lobby.Member) bool { return m.ID == id }); i >= 0 {
		return members[i]
	}
	return m
}

func (v *visit) ready() bool { return v.member(v.view.Room.You).Ready }
func (v *visit) owns() bool  { return v.view.Room.Owner == v.view.Room.You }

func (v *visit) toggleReady() { v.session.Send(&player.Ready{Ready: !v.ready()}) }

func (v *visit) addBot() { v.session.Send(&player.AddBot{Level: v.view.Room.Settings.FillLevel}) }

func (v *visit) roomRows() []menu.Row {
	room := v.view.Room
	var rows []menu.Row
	if !room.Open {
		rows = append(rows, menu.Row{
			ID: "ready", Label: pick(v.ready(), "Not ready after all", "I am ready"), Choose: v.toggleReady,
			Help: "The match starts when everyone is ready.",
		})
	}
	rows = append(rows, menu.Row{
		ID: "rules", Label: pick(v.owns(), "Change the game", "See the rules"), Choose: v.showRules,
		Help: "The mode, map, speed, teams and more.",
	})
	if v.owns() {
		rows = append(rows, menu.Row{Label: "Add a bot", Choose: v.addBot, Help: "Choose a bot in the list to remove it."})
	}
	rows = append(rows, v.partyRow(), menu.Row{Label: "Leave", Choose: v.leave}, menu.Gap())
	return append(rows, v.playerRows()...)
}

// partyRow chooses between watching and one to four players at this keyboard.
func (v *visit) partyRow() menu.Row {
	players := len(v.view.Room.Seats)
	return menu.Row{
		Label: "Playing here", Value: pick(players == 0, "only watching", text.Count(players, "player")), Help: v.app.steeringHelp(players),
		Adjust: func(by int) {
			v.party = partyOf(v.app.playerName(), (players+by+lobby.MaxParty+1)%(lobby.MaxParty+1))
			v.session.Send(&player.Sit{Party: v.party})
		},
	}
}

// partyOf gives guests the player's own name, which the room then numbers.
func partyOf(name string, players int) lobby.Party {
	return lobby.Party{Watch: players == 0, Guests: slices.Repeat([]string{name}, max(0, players-1))}
}

// roomKey handles a key between matches, and reports whether it means "go back".
func (v *visit) roomKey(list *menu.List, ev *tcell.EventKey) (back bool) {
	switch action := v.app.action(keys.Room, ev).Action; {
	case action == keys.Ready && !v.view.Room.Open:
		v.toggleReady()
	case action == keys.AddBot && v.offline == nil:
		v.addBot()
	case action == keys.Chat && v.offline == nil:
		v.chat.begin()
	case action == keys.Mute:
		v.chat.toggleAll()
	case action == keys.Death:
		v.replayDeath()
	default:
		return v.app.listKey(list, ev)
	}
	return false
}

func (v *visit) drawRoom(whole menu.Area, now time.Time) (again time.Time) {
	a, room := v.app, v.view.Room
	body, foot := a.frame(whole, room.Name+pick(room.Locked, " (locked)", ""), v.status())
	news, style, again := v.roomNews(now)
	body.Print(2, 0, style, news)
	top := 2
	if hosting, ok := v.session.(Hosting); ok {
		addresses := hosting.Addresses()
		x := body.Print(2, 1, a.theme.Dim, "Others pick Find LAN games, or join ")
		for i, address := range addresses {
			if address = pick(i > 0, "  ", "") + address; i == 0 || x+len(address) <= body.W {
				x = body.Print(x, 1, a.theme.Text, address)
			}
		}
		top++
	}
	left, right := columns(body.Below(top), max(44, body.W*5/11))
	if right.W == 0 {
		left, right = left.Part(0, 0, left.W, left.H-3), left.Below(left.H-3)
	} else {
		preview := right.Part(0, 0, right.W, right.H/2)
		if room.Map != nil {
			board.Preview(a.canvas, preview.X, preview.Y, preview.W, preview.H, room.Map, a.theme)
		}
		right = right.Below(right.Paragraph(preview.H, a.theme.Dim, describeRules(room.Settings)))
	}
	v.room.Draw(left, !v.chat.open)
	v.chat.draw(right)
	v.drawRoomFoot(foot, now, v.room, "leave")
	return again
}

func (v *visit) drawRoomFoot(foot menu.Area, now time.Time, list *menu.List, escape string) {
	a := v.app
	if v.chat.open {
		a.drawFoot(foot, now, "", menu.Hint{Key: "Enter", Does: "send"}, menu.Hint{Key: "Esc", Does: "stop typing"})
		return
	}
	hints := a.listHints(foot, list, escape)
	if v.offline == nil {
		if !v.view.Room.Open {
			hints = append(hints, a.hint(keys.Ready, "ready", v.toggleReady))
		}
		hints = append(hints, a.hint(keys.Chat, "chat", v.chat.begin))
	}
	a.drawFoot(foot, now, list.Selected().Help, append(hints, a.hint(keys.Help, "keys", a.showHelp))...)
}

// roomNews says what the next match is waiting for, and when that will change by itself.
func (v *visit) roomNews(now time.Time) (news string, style tcell.Style, again time.Time) {
	room, t := v.view.Room, v.app.theme
	if left := room.StartsAt.Sub(now); left > 0 {
		seconds := (left + time.Second - 1) / time.Second
		news = fmt.Sprintf(pick(room.Phase == lobby.Countdown, "Starting in %d…", "The next match starts in %d…"), seconds)
		return news, t.Warning, room.StartsAt.Add(-(seconds - 1) * time.Second)
	}
	var awaited []string
	for _, m := range room.Members {
		if !m.Ready && !m.Away && slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Member == m.ID }) {
			awaited = append(awaited, m.Name)
		}
	}
	rivals := slices.ContainsFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Team != room.Occupants[0].Team })
	switch {
	case room.Phase == lobby.Countdown:
		return "Starting…", t.Warning, again
	case len(room.Occupants) < 2:
		news = "A match needs two snakes. Wait for someone" + pick(v.owns(), ", or add a bot.", ".")
	case room.Settings.Rules.Teams > 0 && !rivals:
		news = "Everyone is on one team. Choose a player to change that."
	case len(room.Seats) > 0 && !v.ready():
		news = fmt.Sprintf("Press %s when you are ready.", v.app.Settings.Keys.Hint(keys.Ready))
	case len(awaited) > 3:
		news = fmt.Sprintf("Waiting for %d players.", len(awaited))
	case len(awaited) > 0:
		news = "Waiting for " + strings.Join(awaited, ", ") + "."
	default:
		news = "Waiting for a player."
	}
	return news, t.Good, again
}

package session

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

const day = 24 * time.Hour

// A sanction is something that the server can be asked to do about a player. One table drives the
// menus and the chat's commands.
type sanction struct {
	kind player.Sanction
	// command follows a slash in the chat. The verb and the label are for menus.
	command, verb, label, about string
	// lasts is the usual length, or 0 for one that has none.
	lasts time.Duration
}

var sanctions = []sanction{
	{player.ReportPlayer, "report", "Report", "Report to the host", "The host gets your name and this room's last lines of chat.", 0},
	{player.MutePlayer, "mute", "Mute", "Mute for everyone", "They play on, with no chat or emotes. Only the host can lift it early.", time.Hour},
	{player.KickPlayer, "kick", "Kick", "Kick from the server", "They are disconnected, and may come back.", 0},
	{player.BanPlayer, "ban", "Ban", "Ban from the server", "They are disconnected, and kept out. Only the host can lift it early.", day},
}

// lengths are a menu's choices. The last has no end.
var lengths = []time.Duration{10 * time.Minute, time.Hour, day, 7 * day, 30 * day, 0}

// allowedSanctions returns those that the server takes from this player.
func (s *Page) allowedSanctions() []sanction {
	switch server := s.view.Server; {
	case server.Moderator:
		return sanctions
	case server.TakesReports && s.offline == nil:
		return sanctions[:1]
	}
	return nil
}

func (s *Page) sanctionRows(who lobby.Member) (rows []widget.Row) {
	for _, what := range s.allowedSanctions() {
		rows = append(rows, s.app.Button(what.label, func() { s.showSanction(what, who, what.lasts, "") }))
	}
	return rows
}

// showSanction asks for a reason and a length, starting from those given, and sends the command.
func (s *Page) showSanction(what sanction, who lobby.Member, lasts time.Duration, typed string) {
	a := s.app
	reason := widget.NewField(text.LineBytes).SetPlaceholder("none").SetText(typed)
	send := func() {
		a.Pop()
		s.conn.Send(&player.Moderate{Sanction: what.kind, Member: who.ID, For: lasts, Reason: text.Line(reason.GetText())})
	}
	a.ShowMenu(what.verb+" "+who.Name, func() []widget.Row {
		rows := []widget.Row{{Label: "Reason", Field: reason, Choose: send}}
		if what.lasts > 0 {
			rows = append(rows, widget.Row{
				Label: "For", Value: widget.If(lasts == 0, "ever", text.Duration(lasts)), Choose: send,
				Adjust: func(by int) { lasts = widget.Cycle(lengths, lasts, by) },
			})
		}
		return append(rows, widget.Gap(), widget.Row{Label: what.verb + " them", Choose: send})
	}).Text = func() string { return what.about }
}

// targets returns the other members. Unless it is for a kick, it adds those who have left and whose chat still shows.
func (s *Page) targets(what sanction) []lobby.Member {
	room := s.view.Room
	all := slices.Clone(room.Members)
	for _, line := range slices.Backward(room.Chat) {
		if what.kind != player.KickPlayer && !slices.ContainsFunc(all, func(m lobby.Member) bool { return m.ID == line.Member }) {
			all = append(all, lobby.Member{ID: line.Member, Name: line.Name})
		}
	}
	return slices.DeleteFunc(all, func(m lobby.Member) bool { return m.ID == room.You })
}

// askWho serves a name that is hard to type, or that could be more than one player's.
// It keeps the length and the reason that follow each one's name among the words.
func (s *Page) askWho(what sanction, people []lobby.Member, words []string) {
	var rows []widget.Row
	for _, who := range people {
		rest, _ := cutName(words, who.Name)
		lasts, reason, _ := what.readTerms(rest) // the menu shows the length that it will use
		row := s.app.Button(who.Name, func() { s.showSanction(what, who, lasts, reason) })
		row.ID, row.Value = fmt.Sprint(who.ID), widget.If(s.member(who.ID).ID == 0, "has left", "")
		rows = append(rows, row)
	}
	s.app.ShowDialog(what.verb+" whom?", "", rows...)
}

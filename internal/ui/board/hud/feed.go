package hud

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

// How long a kill, a row of chat in the border and a message stay where there is no panel to keep them.
const (
	killTime    = 3 * time.Second
	chatRowTime = 4 * time.Second
	messageTime = 12 * time.Second
)

const maxChatLines = 20

// killFeed returns who killed whom, newest first.
func (h hud) killFeed(deaths []player.Death, recentOnly bool) (feed []canvas.Line) {
	for _, d := range slices.Backward(deaths) {
		if recentOnly && !h.Recent(d.At, killTime) || h.LowBandwidth && len(feed) > 0 {
			break
		}
		feed = append(feed, h.describeDeath(d, h.ShortName(d.Victim)))
	}
	return feed
}

func (h hud) describeDeath(d player.Death, victim canvas.Span) canvas.Line {
	killer := h.ShortName(d.Killer)
	switch {
	case d.Cause == game.HitWall:
		return canvas.Line{victim, h.Dim(" hit a wall")}
	case d.Cause == game.Starved:
		return canvas.Line{victim, h.Dim(" died of hunger")}
	case d.Cause == game.HitSelf:
		return canvas.Line{victim, h.Dim(" tied a knot")}
	case killer.Text == "":
		return canvas.Line{victim, h.Dim(" crashed")}
	case d.Cause == game.HitHead:
		return canvas.Line{victim, h.Dim(" met "), killer, h.Dim(" head on")}
	}
	return canvas.Line{victim, h.Dim(" ran into "), killer}
}

// drawFeedInBorder sets the kill feed into a border, and returns the column after it. While
// the player steers, chat goes there too, a row at a time, so that it hides nothing.
func (h hud) drawFeedInBorder(left, right, y int) int {
	messages := h.messages(true)
	if len(messages) > 0 && h.Steering() && !h.Options.Typing {
		newest := messages[len(messages)-1]
		for i, row := range newest.line.Wrap(right - left - 2) {
			if h.Recent(newest.at, time.Duration(i+1)*chatRowTime) {
				return h.Write(left, y, right-left, row.Padded()...) + 1
			}
		}
	}
	for i, kill := range h.killFeed(h.Match.Deaths, true) {
		if i > 0 && left+kill.Width()+2 > right-20 {
			break
		}
		left = h.Write(left, y, right-left, kill.Padded()...) + 1
	}
	return left
}

// A message is a line of chat, a notice, or the emote of a snake whose head is not in view.
type message struct {
	at   time.Time
	line canvas.Line
}

// messages are oldest first.
func (h hud) messages(recentOnly bool) (messages []message) {
	add := func(at time.Time, line ...canvas.Span) {
		if !recentOnly || h.Recent(at, messageTime) {
			messages = append(messages, message{at, line})
		}
	}
	for _, chat := range last(h.Room.Chat, maxChatLines) {
		name := h.Bold(chat.Name, h.Palette.Dim)
		if i := slices.IndexFunc(h.Room.Occupants, func(o lobby.Occupant) bool { return o.Member == chat.Member }); i >= 0 {
			name.Fg = h.Colour(h.Room.Occupants[i].Player)
		}
		if !h.Options.Muted[chat.Member] {
			add(chat.At, name, h.Dim(": "), h.Plain(chat.Text))
		}
	}
	for seat, snake := range h.State.Snakes {
		emote, ok := h.Emote(game.Seat(seat))
		if ok && snake.Seated && (!snake.Alive || !h.InView(snake.Head())) {
			add(emote.At, h.Bold(snake.Name, h.Colour(snake.Player)), h.Dim(": "), h.Plain(picture.EmoteName(emote.Emote)))
		}
	}
	for _, n := range h.View.Notices {
		colour := h.Palette.Accent
		if n.Code != lobby.NoRefusal {
			colour = h.Palette.Warning
		}
		if h.Recent(n.At, messageTime) {
			add(n.At, h.Text(n.Text, colour))
		}
	}
	slices.SortStableFunc(messages, func(a, b message) int { return a.at.Compare(b.at) })
	return messages
}

// chatRows returns the messages, wrapped.
func (h hud) chatRows(width int, recentOnly bool) (rows []canvas.Line) {
	for _, m := range h.messages(recentOnly) {
		rows = append(rows, m.line.Wrap(width)...)
	}
	return rows
}

// drawChatOnField covers the field's bottom corner, while the player does not need to see it.
func (h hud) drawChatOnField() {
	if h.Steering() && !h.Options.Typing {
		return
	}
	rows := last(h.chatRows(h.Field.Dx()-2, !h.Options.Typing), h.Field.Dy()/3)
	for i, row := range rows {
		x, y := h.Field.Min.X, h.Field.Max.Y-len(rows)+i
		h.Fill(image.Rect(x, y, x+row.Width()+2, y+1), h.Palette.Background)
		h.Write(x+1, y, h.Field.Dx()-2, row...)
	}
}

// drawPrompt keeps the end of a long draft in sight.
func (h hud) drawPrompt() {
	left, right, y := h.Field.Min.X-1, max(h.Field.Max.X+1, h.Panel.Max.X), h.Below
	h.Fill(image.Rect(0, y, h.W, y+1), h.Palette.Background)
	h.Fill(image.Rect(left, y, right, y+1), h.Palette.Panel)
	x := h.Write(left, y, h.W, h.Badge(" say ", h.Palette.Accent), canvas.Space)
	draft := h.Plain(h.Options.Draft)
	if over := theme.Width(draft.Text) - (right - x - 1); over > 0 {
		draft.Text = strings.TrimPrefix(draft.Text, canvas.Truncate(draft.Text, over+1))
	}
	h.Write(x, y, right-x, draft, h.Badge(" ", h.Palette.Text))
}

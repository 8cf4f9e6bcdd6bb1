package session

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

const chatIsOff = "Chat is off on this server."

// chat is the line being typed in a room, and who is muted.
type chat struct {
	*Page
	typing bool
	// draft outlasts the start of a match, which closes the prompt.
	draft    *widget.Field
	muted    map[lobby.MemberID]bool
	allMuted bool
}

func (c *chat) startTyping() {
	if server := c.view.Server; server.NoChat && !server.Moderator {
		c.app.Notify(chatIsOff)
		return
	}
	c.typing = true
	if c.draft == nil {
		c.draft = widget.NewField(text.LineBytes)
	}
}

func (c *chat) key(ev *tcell.EventKey) {
	switch ev.Key() {
	case tcell.KeyEnter:
		if line := text.Line(c.draft.GetText()); slashCommand.MatchString(line) {
			if err := c.runSlash(line); err != nil {
				c.app.Warn(widget.Sentence(err.Error())) // and the line stays, to be mended
				return
			}
		} else if line != "" {
			c.conn.Send(&player.Say{Text: line})
		}
		c.typing, c.draft = false, nil
	case tcell.KeyEscape:
		c.typing = false
		if slashCommand.MatchString(text.Line(c.draft.GetText())) {
			c.draft = nil // or the next line would be added to a command that was given up
		}
	default:
		c.draft.Key(ev)
	}
}

func (c *chat) toggleMuteAll() {
	c.allMuted = !c.allMuted
	c.app.Notify(widget.If(c.allMuted, "Chat and emotes are muted.", "Chat and emotes are back."))
}

// hidden returns the members whose chat and emotes are not to be shown.
func (c *chat) hidden() map[lobby.MemberID]bool {
	if !c.allMuted {
		return c.muted
	}
	room, all := c.view.Room, map[lobby.MemberID]bool{}
	for _, m := range room.Members {
		all[m.ID] = true
	}
	for _, line := range room.Chat {
		all[line.Member] = true
	}
	delete(all, room.You)
	return all
}

func (c *chat) draw(area widget.Area) {
	t, room, hidden := area.Theme, c.view.Room, c.hidden()
	area.Rule(0, widget.If(c.allMuted, "Chat (muted)", "Chat"))
	prompt := area.Below(area.H - 1)
	prompt.OnClick(c.startTyping)
	if c.typing {
		prompt.Field(c.draft, true)
	} else if c.view.Server.NoChat {
		prompt.Print(0, 0, t.Dim, chatIsOff)
	} else {
		prompt.Print(0, 0, t.Dim, "Press "+c.app.Settings.Keys.Hint(keymap.Chat)+" to chat")
	}
	log := area.Part(0, 1, area.W, area.H-2)
	y := log.H
	for _, line := range slices.Backward(room.Chat) {
		if y <= 0 || hidden[line.Member] {
			continue
		}
		// Later rows are indented, so that nobody can fake a line from someone else.
		rows := log.Part(0, 0, log.W-1, 1).Wrap(line.Name + ": " + line.Text)
		y -= len(rows)
		log.Paragraph(y, t.Text, strings.Join(rows, "\n "))
		style := t.Accent
		if i := slices.IndexFunc(room.Occupants, func(o lobby.Occupant) bool { return o.Member == line.Member }); i >= 0 {
			style = c.colourOf(room.Occupants[i].Player).Bold(true)
		}
		log.Print(0, y, style, line.Name)
	}
}

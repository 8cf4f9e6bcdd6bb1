package ui

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
)

// chat is the line being typed in a room, and whom the player would rather not hear.
type chat struct {
	*visit
	open bool
	// draft outlasts the start of a match, which closes the prompt.
	draft    *menu.Field
	muted    map[lobby.MemberID]bool
	allMuted bool
}

func (c *chat) begin() {
	if c.open = true; c.draft == nil {
		c.draft = menu.NewField("", text.LineBytes)
	}
}

func (c *chat) key(ev *tcell.EventKey) {
	switch ev.Key() {
	case tcell.KeyEnter:
		if line := text.Line(c.draft.Text()); line != "" {
			c.session.Send(&player.Say{Text: line})
		}
		c.open, c.draft = false, nil
	case tcell.KeyEscape:
		c.open = false
	default:
		c.draft.Key(ev)
	}
}

func (c *chat) toggle(id lobby.MemberID) {
	if c.muted == nil {
		c.muted = map[lobby.MemberID]bool{}
	}
	c.muted[id] = !c.muted[id]
}

func (c *chat) toggleAll() {
	c.allMuted = !c.allMuted
	c.app.tell(pick(c.allMuted, "Chat and emotes are muted.", "Chat and emotes are back."))
}

// unheard returns the members whose chat and emotes are not to be shown.
func (c *chat) unheard() map[lobby.MemberID]bool {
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

func (c *chat) draw(area menu.Area) {
	t, room, unheard := area.Theme, c.view.Room, c.unheard()
	area.Rule(0, pick(c.allMuted, "Chat (muted)", "Chat"))
	prompt := area.Below(area.H - 1)
	if prompt.OnClick(c.begin); c.open {
		c.draft.Draw(prompt, true)
	} else {
		prompt.Print(0, 0, t.Dim, "Press "+c.app.Settings.Keys.Hint(keys.Chat)+" to chat")
	}
	log := area.Part(0, 1, area.W, area.H-2)
	y := log.H
	for _, line := range slices.Backward(room.Chat) {
		if y <= 0 {
			break
		} else if unheard[line.Member] {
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

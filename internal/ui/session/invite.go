package session

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/internal/ui/widget"
)

const (
	// accessPoll is how often a host's screen looks at what the router has said.
	accessPoll = 250 * time.Millisecond
	// fewMembers is how many a host's room has space to list under the invite, at 24 rows.
	fewMembers = 3
	// maxPublicAddress fits an IPv6 address with a port.
	maxPublicAddress = 64
)

func (s *Page) invite() invite.Invite {
	return shell.InviteTo(s.conn.Invite(), s.view.Room, s.password)
}

func (s *Page) inviteRow() widget.Row {
	return widget.Row{Label: "Invite", Choose: s.showInvite, Help: "One word that brings a friend straight into this room."}
}

// copyInvite also shows the invite, unless the screen does already.
func (s *Page) copyInvite() {
	if s.askingRouter() {
		s.app.Warn("The invite is ready once the router has answered, in a few seconds.")
		return
	}
	s.app.CopyAndSay(s.invite().Word())
	if s.app.Top() == s && !s.roomShowsInvite() {
		s.showInvite()
	}
}

func (s *Page) roomShowsInvite() bool {
	_, hosting := shell.AsHosting(s.conn)
	return hosting && len(s.view.Room.Members) <= fewMembers && !s.showsResults()
}

// askingRouter reports whether an invite sent now would lack the public address that is to come.
func (s *Page) askingRouter() bool {
	hosting, ok := shell.AsHosting(s.conn)
	return ok && hosting.Access().Asking
}

// copiesInvite leaves a key that steers to move the cursor.
func (s *Page) copiesInvite(ev *tcell.EventKey) bool {
	return s.app.Binding(keymap.Room, s.app.MenuKey(ev)).Action == keymap.Invite && !s.app.Top().Typing() && s.offline == nil
}

// drawInvite prints the invite with nothing beside it, so that it can be selected by hand.
// Its lines are of one length, since a short last one is easily missed. It returns the row after it.
func (s *Page) drawInvite(area widget.Area, y int) int {
	word := []byte(s.invite().Word())
	lines := 1 + (len(word)-1)/max(1, area.W)
	for line := range slices.Chunk(word, 1+(len(word)-1)/lines) {
		area.Print(0, y, area.Theme.Accent, string(line))
		y++
	}
	return y
}

// drawAccess prints whether friends on other networks can come, and returns the row after it.
func (s *Page) drawAccess(area widget.Area, y int, access shell.Access) int {
	if access.Internet {
		s.app.RedrawAt(time.Now().Add(accessPoll))
	}
	t := area.Theme
	return area.Paragraph(y, widget.If(access.Open, t.Good, widget.If(access.Asking, t.Dim, t.Warning)), access.Status)
}

// drawWaysIn is the top of a host's room. It returns the rows that it has used.
func (s *Page) drawWaysIn(area widget.Area, hosting shell.Hosting) int {
	t, access := area.Theme, hosting.Access()
	y := s.drawAccess(area, 0, access)
	if access.Status == "" {
		x := area.Print(0, 0, t.Dim, "Others pick Find LAN games, or join ")
		for i, address := range hosting.Addresses() {
			address = widget.If(i > 0, "  ", "") + address
			if i == 0 || x+len(address) <= area.W {
				x = area.Print(x, 0, t.Text, address)
			}
		}
		y++
	}
	if access.Asking || !s.roomShowsInvite() {
		return min(y, area.H)
	}
	area.Print(0, y, t.Dim, "Press "+s.app.Settings.Keys.Hint(keymap.Invite)+" to copy the invite:")
	y = s.drawInvite(area, y+1)
	if len(access.SSH) > 0 {
		area.Print(area.Print(0, y, t.Dim, "Or they type "), y, t.Text, access.SSH[0])
		y++
	}
	return min(y, area.H)
}

// An invitePage shows the invite, and to a host the other ways in.
type invitePage struct {
	*shell.ListPage
	session *Page
	hosting shell.Hosting // nil for a guest
}

func (s *Page) showInvite() {
	p := &invitePage{session: s}
	p.hosting, _ = shell.AsHosting(s.conn)
	p.ListPage = s.app.NewListPage("Invite", p.rows)
	p.OnKey = func(ev *tcell.EventKey) bool {
		copies := s.copiesInvite(ev)
		if copies {
			s.copyInvite()
		}
		return copies
	}
	s.app.Push(p)
}

func (p *invitePage) rows() []widget.Row {
	s, a := p.session, p.session.app
	rows := []widget.Row{{Label: "Copy the invite", Choose: s.copyInvite, Help: "Whoever has it can come, so send it only to friends."}}
	if p.hosting == nil {
		return rows
	}
	rows = append(rows, widget.Row{Label: "Make a new invite", Help: "The old one stops working. Those who are here stay.", Choose: func() {
		p.hosting.NewInvite()
		a.Notify("This is the new invite. The old one has ended.")
	}})
	access := p.hosting.Access()
	if len(access.SSH) == 0 {
		rows = append(rows, widget.Row{ID: "ssh", Label: "Let guests come by SSH", Help: "For a friend with nothing installed. They get the game, and no shell.", Choose: func() {
			if err := p.hosting.StartSSH(""); err != nil {
				a.ShowError("Cannot let guests come by SSH", err.Error())
			}
		}})
	} else {
		rows = append(rows, widget.Row{
			ID: "ssh", Label: "Copy the SSH line", Help: "Their ssh will show this key: " + access.SSHKey,
			Choose: func() { s.app.CopyAndSay(access.SSH[0]) },
		})
	}
	return append(rows, widget.Row{Label: "I have forwarded a port", Choose: p.askPublicAddress, Help: "Put your router's public address in the invite."})
}

func (p *invitePage) askPublicAddress() {
	a, field := p.session.app, widget.NewField(maxPublicAddress).SetPlaceholder("host, or host:port")
	row := a.Button("Address", func() {
		if err := p.hosting.SetPublicAddress(field.GetText()); err != nil {
			a.ShowError("Cannot use that address", err.Error())
		}
	})
	row.Field = field
	a.ShowDialog("Your public address", "Your router's status page shows it. Add the port if it is not the same as the game's.", row)
}

func (p *invitePage) Draw(whole widget.Area) {
	s, a, t := p.session, p.session.app, whole.Theme
	body, footer := shell.DrawHeader(whole, "Invite to "+s.view.Room.Name, s.status())
	area := body.Part(2, 0, body.W-3, body.H-p.List.Len()-1)
	y := 0
	if !s.askingRouter() {
		y = s.drawInvite(area, 0)
	}
	y = area.Paragraph(y+1, t.Text, "A friend runs snake-client with this word, or pastes it under Join a server.")
	var access shell.Access
	if p.hosting != nil {
		access = p.hosting.Access()
	}
	y = s.drawAccess(area, y, access)
	i := s.invite()
	if access.Status == "" && !slices.ContainsFunc(i.Addresses, lan.MayBePublic) {
		y = area.Paragraph(y, t.Warning, "It has no public address, so it works only on this network or a VPN.")
	}
	if s.view.Room.Locked && i.RoomSecret == (invite.Secret{}) {
		y = area.Paragraph(y, t.Warning, "They will be asked for the room's password.")
	}
	if len(access.SSH) > 0 {
		y = area.Paragraph(y+1, t.Dim, "With only ssh, they type"+widget.If(len(access.SSH) > 1, " the first line, or on this network the second:", ":"))
		y = area.Paragraph(y, t.Text, strings.Join(access.SSH, "\n"))
	}
	p.List.Draw(body.Below(min(y, area.H)+1), true)
	a.DrawFooter(footer, p.List.Selected().Help, append(a.ListHints(footer, p.List, "back"), a.Hint(keymap.Invite, "copy", s.copyInvite))...)
}

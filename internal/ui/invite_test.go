package ui_test

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

// hosting is a game of ada's own, whose router the test plays.
type hosting struct {
	*server
	access ui.Access
	secret invite.Secret
	public string
}

func (*hosting) Addresses() []string { return []string{"192.0.2.7:7777", "[2001:db8::7]:7777"} }
func (*hosting) People() int         { return 3 }
func (h *hosting) NewInvite()        { h.secret[0]++ }

func (h *hosting) Access() (a ui.Access) {
	h.locked(func() { a = h.access })
	return a
}

func (h *hosting) Invite() invite.Invite {
	return invite.Invite{Addresses: []string{cmp.Or(h.public, "10.0.0.7:7778"), "192.168.1.7:7778", "[fd00::7]:7778"}, ServerSecret: h.secret}
}

func (h *hosting) SetPublicAddress(typed string) error {
	h.public = typed
	return nil
}

func (h *hosting) StartSSH(string) error {
	h.access.SSH = []string{"ssh -t -p 2222 192.168.1.7"}
	return nil
}

func (r *rig) host(ctx context.Context, call ui.Call) (ui.Session, error) {
	_, err := r.dial(ctx, call)
	internet := call.Hosting.Internet
	r.hosting = &hosting{server: r.server, secret: invite.Secret{1}, access: ui.Access{Internet: internet, Asking: internet}}
	return r.hosting, err
}

// hostFor hosts a game from the title screen, with an answer to its question.
func (r *rig) hostFor(answer string) {
	r.options.Host = r.host
	r.start()
	r.click("Host a game")
	r.click(answer)
	r.view(func(v *player.View) { v.Room = newRoom() })
}

// copied returns the invite on the clipboard, which must be on the screen too, whole.
func (r *rig) copied() invite.Invite {
	r.t.Helper()
	word := string(r.screen.GetClipboardData())
	i, err := invite.Parse(word)
	require.NoError(r.t, err)
	require.Contains(r.t, regexp.MustCompile(`\s`).ReplaceAllString(r.text(), ""), word)
	return i
}

func TestOnlyTheSecondAnswerHostsForTheInternet(t *testing.T) {
	for answer, internet := range map[string]bool{"This network only": false, "The internet too": true} {
		story(t, func(r *rig) {
			r.hostFor(answer)
			assert.Equal(t, ui.HostOptions{Internet: internet}, r.calls[0].Hosting)
		})
	}
}

func TestAHostSeesTheRoutersAnswerWithNoKeyPressed(t *testing.T) {
	story(t, func(r *rig) {
		r.hostFor("The internet too")
		r.shows("I am ready")
		r.hides("snk1")
		r.server.locked(func() { r.hosting.access.Asking, r.hosting.access.Status = false, "No router answered." })
		r.wait(time.Second)
		r.shows("No router answered.", "snk1", "I am ready")
	})
}

func TestAHostCopiesAndRenewsTheInvite(t *testing.T) {
	story(t, func(r *rig) {
		r.hostFor("This network only")
		r.press("i")
		first := r.copied()
		r.shows("I am ready")

		r.click("Invite")
		r.shows("only on this network")
		r.click("Make a new invite")
		r.click("I have forwarded a port")
		r.press("203.0.113.9:7000", "Enter", "i")
		second := r.copied()
		assert.NotEqual(t, first.ServerSecret, second.ServerSecret)
		assert.Equal(t, "203.0.113.9:7000", second.Addresses[0])

		r.click("Let guests come by SSH")
		r.click("Copy the SSH line")
		r.shows("ssh -t -p 2222 192.168.1.7")
		assert.Equal(t, "ssh -t -p 2222 192.168.1.7", string(r.screen.GetClipboardData()))
	})
}

func TestTheInviteToALockedRoomOpensIt(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Start = ui.Start{Address: "example.org", Room: "den", Password: "hunter2"}
		r.start()
		r.view(func(v *player.View) { v.Room = newRoom() })
		r.room(func(room *player.Room) { room.Locked = true })
		r.press("i")
		i := r.copied()
		assert.Equal(t, "den", i.Room)
		assert.True(t, invite.Opens("hunter2", i.RoomSecret.Password()))
		r.hides("Make a new invite")
	})
}

func TestAMatchHasInviteInItsMenu(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.press("Esc", "Esc")
		r.click("Invite")
		r.press("Enter")
		assert.Equal(t, "den", r.copied().Room)
	})
}

type invited struct{ *server }

func (invited) InvitedTo() *player.Join { return &player.Join{Room: "den", Password: "secret"} }

func TestAPastedInviteLeadsToItsRoomAndIsNotRemembered(t *testing.T) {
	story(t, func(r *rig) {
		word := r.server.Invite().Word()
		var history prefs.History
		r.options.SaveHistory = func(change func(*prefs.History)) error { change(&history); return nil }
		r.options.Connect = func(context.Context, ui.Call) (ui.Session, error) {
			time.Sleep(time.Second)
			return invited{r.server}, nil
		}
		r.start()
		r.click("Join a server")
		r.press(strings.ToUpper(word), "Enter")
		r.wait(time.Second / 2)
		r.shows("Calling the invite's game")
		r.wait(time.Second)
		r.sent(&player.Join{Room: "den", Password: "secret"})
		assert.Empty(t, history.Servers)
	})
}

func TestARoomThatDoesNotExistIsMadeOnlyIfAsked(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Start.Address = "example.org"
		r.start()
		joinMissing := func() {
			r.server.take()
			r.click("Join by name")
			r.press("dne", "Enter")
			r.sent(&player.Join{Room: "dne"})
			r.notify(lobby.NoSuchRoom, "there is no room called dne")
			r.shows("Make the room?", "no room called dne")
		}
		joinMissing()
		r.press("Enter")
		r.sent()
		joinMissing()
		r.click("Make it")
		r.sent(&player.Create{Room: "dne", OrJoin: true, Settings: r.server.View().Server.Defaults.WithMode(game.Classic)})
	})
}

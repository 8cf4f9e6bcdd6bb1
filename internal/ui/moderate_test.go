package ui_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

func TestAPlayerReportsFromTheMenuAndCannotBan(t *testing.T) {
	story(t, func(r *rig) {
		r.server.view.Server.TakesReports = true
		r.enter()
		r.click("bob")
		r.hides("Ban from")
		r.click("Report to the host")
		r.press("rude", "Enter")
		r.sent(&player.Moderate{Member: 2, Reason: "rude"})
		r.press("c", "/ban bob", "Enter")
		r.shows("You have no command /ban here")
		r.sent()
		r.press("Esc", "c", "sorry", "Enter")
		r.sent(&player.Say{Text: "sorry"})
	})
}

func TestAModeratorsCommandsFindTheirPlayerAndLength(t *testing.T) {
	story(t, func(r *rig) {
		r.server.view.Server.Moderator = true
		r.enter(says(7, "Mal Lory", "rude"), says(8, "cy 2", "hi"))
		for line, want := range map[string]player.Command{
			"/BAN mal lory 7 days a b": &player.Moderate{Sanction: player.BanPlayer, Member: 7, For: 7 * 24 * time.Hour, Reason: "a b"},
			"/ban bob forever":         &player.Moderate{Sanction: player.BanPlayer, Member: 2},
			"/mute  bob spam":          &player.Moderate{Sanction: player.MutePlayer, Member: 2, For: time.Hour, Reason: "spam"},
			"/kick cy 3 warnings":      &player.Moderate{Sanction: player.KickPlayer, Member: 3, Reason: "3 warnings"},
			"/ban @bob for 2h spam":    &player.Moderate{Sanction: player.BanPlayer, Member: 2, For: 2 * time.Hour, Reason: "spam"},
			"/ban bob for spam":        &player.Moderate{Sanction: player.BanPlayer, Member: 2, For: 24 * time.Hour, Reason: "for spam"},
			"/kick cy 2":               &player.Moderate{Sanction: player.KickPlayer, Member: 3, Reason: "2"},
			`/\o/`:                     &player.Say{Text: `/\o/`},
		} {
			r.press("c", line, "Enter")
			r.sent(want)
		}
		r.press("c", "/mute cy 2", "Enter")
		r.shows("Mute whom?", "has left")
		r.press("Down", "Enter")
		assert.Empty(t, r.clipped())
		r.press("Down", "Right", "Enter")
		r.sent(&player.Moderate{Sanction: player.MutePlayer, Member: 8, For: 24 * time.Hour})
		r.press("c", "/ban cy 2 3d rude", "Enter", "Down", "Enter")
		r.shows("Ban cy 2", "3 days", "rude")
		r.press("Enter")
		r.sent(&player.Moderate{Sanction: player.BanPlayer, Member: 8, For: 72 * time.Hour, Reason: "rude"})
		r.press("c", "/ban bob 7", "Enter")
		r.shows("7 is no length of time", "/ban bob 7")
		r.sent()
	})
}

func TestChatThatIsOffTakesNoLine(t *testing.T) {
	story(t, func(r *rig) {
		r.server.view.Server.NoChat = true
		r.enter()
		r.shows("Chat is off")
		r.press("c")
		r.hides("stop typing")
	})
}

func TestAPlayerWhoIsNotListedCanCopyTheirID(t *testing.T) {
	story(t, func(r *rig) {
		const id = "0123456789abcdef0123456789abcdef"
		r.options.PlayerID, r.options.Start = func() string { return id }, ui.Start{Address: "example.org"}
		r.dialErrors = []error{lobby.Refusal{Code: lobby.NotListed}}
		r.start()
		r.shows("for its members", id)
		r.press("Enter")
		assert.Equal(t, id, string(r.screen.GetClipboardData()))
	})
}

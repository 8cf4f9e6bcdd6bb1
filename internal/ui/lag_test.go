package ui_test

import (
	"testing"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/termshot"
)

func TestMercyAndLevelAreOfferedByAServerThatHasThem(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.click("Change the game")
		r.hides("Mercy")
		r.hides("Level")
		r.view(func(v *player.View) { v.Server.FairLag = true })
		r.click("Mercy")
		r.shows("that lag hid")
		r.click("Level")
		r.shows("as late as the slowest link")
		termshot.Save(t, r.screen, "lag-rules")
		r.press("Esc")
		want := newRoom().Settings
		want.NoMercy, want.Level = true, true
		r.sent(&player.Configure{Settings: want})
	})
}

func TestALevelRoomSaysWhatItCostsEachPlayer(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(func(room *player.Room) {
			room.Links = map[game.Seat]player.SeatLink{0: {RTT: 20 * time.Millisecond, Hold: 180 * time.Millisecond}, 1: {RTT: 200 * time.Millisecond}}
		})
		r.hides("Level")
		r.hides("mercy")
		r.room(func(room *player.Room) {
			room.Settings.Level, room.Settings.NoMercy, room.Settings.Rules.Teams = true, true, 2
		})
		r.press("End", "Up", "Up", "Up", "Up")
		r.shows("+180ms", "+0ms", "Pts", "Seats 4/8", "mercy", "(level)", "180 ms later")
		termshot.Save(t, r.screen, "lag-room")
	})
}

func TestTheHelpExplainsTheGuessAndTheReach(t *testing.T) {
	for theme, marks := range map[string]string{"dark": "dim cells", "ascii": "colons (::)"} {
		story(t, func(r *rig) {
			r.options.Settings.Theme = theme
			r.start()
			r.press("?")
			r.shows(marks, "its reach", "head may be.", "8 sorry")
		})
	}
}

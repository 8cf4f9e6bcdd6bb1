package ui_test

import (
	"testing"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
)

func TestARoomShowsWhoTakesOverFromItsHost(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Host = r.host
		r.start()
		r.click("Host a game")
		r.click("This network only")
		r.view(func(v *player.View) { v.Room, v.Party.Heir = newRoom(), "bob" })
		r.click("Leave")
		r.shows("Leave the game to bob?")
		r.press("Enter")
		r.view(func(v *player.View) { v.Party.TakeoverBy = time.Now().Add(4 * time.Second) })
		r.shows("bob takes over… 0:04")
	})
}

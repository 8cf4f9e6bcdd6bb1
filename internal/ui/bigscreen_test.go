package ui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/bigtext"
)

func watching(room *player.Room) { room.Seats = nil }

func (r *rig) project() {
	r.screen.SetSize(120, 30)
	r.enter(watching)
	r.click("Big screen")
}

func (r *rig) showsBig(text string) {
	r.t.Helper()
	for _, row := range bigtext.Of(text, 100) {
		r.shows(strings.TrimSpace(row))
	}
}

func TestTheBigScreenShowsStandingsAndTheWayInButNoChatOrInvite(t *testing.T) {
	story(t, func(r *rig) {
		r.project()
		r.showsBig("den")
		r.showsBig("Adder")
		r.shows("To join: snake-client ", "--room den")
		r.beginMatch()
		r.room(says(2, "bob", "graffiti"))
		r.showsBig("Adder")
		r.shows("rounds won", "--room den")
		r.hides("graffiti")
		r.hides("snk1")
		r.endMatch(10)
		r.showsBig("ada wins!")
		r.press("Esc")
		r.click("Leave the big screen")
		r.shows("Results")
	})
}

func TestTheBigScreenShowsACupsTableAndItsWinner(t *testing.T) {
	for played, headline := range map[int]string{3: "Match 3 of 5", 5: "bob wins the cup!"} {
		story(t, func(r *rig) {
			r.screen.SetSize(120, 30)
			r.cupResults(played)
			r.room(watching)
			r.click("Room and standings")
			r.click("Big screen")
			r.showsBig(headline)
			r.showsBig("267")
			r.shows("Points in the cup", "Waiting for")
		})
	}
}

func TestTheBigScreenReplaysARoundsEndBeforeTheNextBegins(t *testing.T) {
	story(t, func(r *rig) {
		r.project()
		r.beginMatch()
		state := r.server.state
		r.server.referee.Notice = 20
		for state.Playing() {
			for seat := range state.Snakes { // so that the round is short
				state.Snakes[seat].Bot = true
			}
			r.step()
		}
		r.hides("REPLAY")
		replayed := 0
		for !state.Playing() || state.Tick < state.RoundStart {
			r.step()
			r.wait(95 * time.Millisecond)
			if strings.Contains(r.text(), "REPLAY") {
				replayed++
				r.showsBig("1") // the round that has just been won
			}
		}
		r.hides("REPLAY")
		require.InDelta(t, 27, replayed, 3, "ticks of replay")
	})
}

package ui_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// enterParty is enter, on a server that has cups.
func (r *rig) enterParty(change ...func(*player.Room)) {
	r.server.view.Server.Cups = true
	r.enter(change...)
}

// cupResults are those of a match of a five-match cup, which bob leads and dee has left.
func (r *rig) cupResults(played int) {
	r.enterParty(func(room *player.Room) { room.Settings = room.Settings.WithCup(5) })
	r.beginMatch()
	r.endMatch(24)
	r.room(func(room *player.Room) {
		o := room.Occupants
		room.Rating, room.StartsAt = &player.Rating{Before: 1000, After: 1016}, time.Time{}
		room.Cup = lobby.Cup{Matches: 5, Played: played, NextMode: game.Trails, NextMap: "lanes", Rows: []lobby.CupRow{
			{Player: o[1].Player, Place: 1, Was: 1, Points: 267, Gain: 67, Won: 2, Played: 3},
			{Player: o[0].Player, Place: 2, Was: 4, Points: 133, Gain: 100, Won: 1, Played: 3},
			{Player: game.Player{Name: "dee"}, Place: 3, Was: 2, Points: 120, Played: 2},
		}}
	})
}

func idleIn(left time.Duration) func(*player.Room) {
	return func(room *player.Room) { room.IdleAt = map[lobby.MemberID]time.Time{room.You: time.Now().Add(left)} }
}

// crowd adds guests up to so many snakes. Every other one is ready.
func crowd(snakes int) func(*player.Room) {
	return func(room *player.Room) {
		room.Settings.Seats = snakes
		for n := len(room.Occupants) + 1; n <= snakes; n++ {
			m := lobby.Member{ID: lobby.MemberID(n), Name: fmt.Sprint("guest ", n), Ready: n%2 == 0}
			room.Members = append(room.Members, m)
			room.Occupants = append(room.Occupants, lobby.Occupant{Player: game.Player{Name: m.Name, Colour: uint8(n - 1)}, Seat: game.Seat(n - 1), Member: m.ID})
		}
	}
}

func (r *rig) crowdsTable() {
	r.cupResults(3)
	r.room(crowd(16))
	r.room(func(room *player.Room) {
		room.Cup.Rows = nil
		for i, o := range room.Occupants {
			room.Cup.Rows = append(room.Cup.Rows, lobby.CupRow{Player: o.Player, Place: uint8(i + 1), Points: uint16(300 - 10*i), Played: 3})
		}
	})
}

func TestARosterShowsTheCrowdThatTheListCannot(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty()
		r.hides("of 2 ready")
		r.room(crowd(16))
		r.shows("7 of 14 ready", "guest 16", "2 bots")
		r.room(crowd(32))
		r.shows("15 of 30 ready", " more")
	})
}

func TestAPlayerIsToldThatTheirWindowCrampsTheCrowd(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty(func(room *player.Room) { room.Settings.FitMap = true })
		r.resize(60, 16)
		r.hides("larger window")
		r.room(crowd(16))
		r.shows("larger window")
		r.room(idleIn(30 * time.Second))
		r.shows("any key within 30s.")
	})
}

func TestASecondEnterOnStartNowChangesNothingElse(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty()
		r.press("Down", "Enter")
		r.room(func(room *player.Room) { room.Phase = lobby.Countdown })
		r.press("Enter")
		r.sent(&player.Control{Action: player.StartNow}, &player.Control{Action: player.StartNow})
	})
}

func TestALongTableMakesWayForChat(t *testing.T) {
	story(t, func(r *rig) {
		r.crowdsTable()
		r.room(says(2, "bob", "well played"))
		r.shows("bob: well played", "ada (you)", "Press R")
	})
}

func TestASmallWindowShowsWhenTheNextMatchStarts(t *testing.T) {
	story(t, func(r *rig) {
		r.cupResults(3)
		r.room(func(room *player.Room) { room.StartsAt = time.Now().Add(15 * time.Second) })
		r.resize(60, 20)
		r.shows("The next match starts in 15", "ada (you)")
	})
}

func TestALatecomerSeesTheirStartingPointsAndNoOneElsesWin(t *testing.T) {
	story(t, func(r *rig) {
		r.cupResults(3)
		r.room(func(room *player.Room) { // eve has the seat of ada, who won and left
			room.Members, room.Occupants = slices.Clone(room.Members), slices.Clone(room.Occupants)
			room.Members[0].Name, room.Occupants[0].Name, room.Members[2].Name = "eve", "eve", "dee"
		})
		r.shows("ada wins match 3!", "ada (left)", "dee (watching)")
		assert.Regexp(t, `new eve \(you\) +0 +75`, r.text())
	})
}

func TestABoostKeyThatIsStillHeldChoosesNothingInTheResults(t *testing.T) {
	story(t, func(r *rig) {
		r.cupResults(3)
		for range 60 {
			r.press(" ")
			r.wait(30 * time.Millisecond)
		}
		r.sent()
		r.wait(time.Second)
		r.press(" ")
		r.sent(&player.Rematch{})
	})
}

func TestAGuestIsToldWhoPausedAndRestarted(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty(func(room *player.Room) { room.Owner = 2 })
		r.beginMatch()
		r.room(func(room *player.Room) { room.Paused = true })
		r.shows("bob has paused the match.")
		r.room(func(room *player.Room) { room.Paused, room.Phase = false, lobby.Countdown })
		r.shows("bob has restarted the match.")
	})
}

func TestACupIsOneChoice(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty()
		r.press("Down", "Down", "Right")
		want := newRoom().Settings
		want.Cup, want.FitMap, want.Rules.Rounds = 5, true, 2
		r.sent(&player.Configure{Settings: want})
	})
}

func TestTheRoomIsToldOfTheWindow(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty()
		r.resize(120, 30)
		r.press("Down")
		r.sent(&player.Window{Window: lobby.Window{Width: 118, Height: 54}})
	})
}

func TestAnyKeyOnAnyPageIsASignOfLife(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty()
		r.click("Change the game")
		r.sent()
		r.room(idleIn(30 * time.Second))
		r.wait(12 * time.Second)
		r.shows("press a key within 18s")
		r.press("Down", "Down")
		r.sent(&player.Active{})
	})
}

func TestABenchedPlayerIsShownTheWayBack(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty(func(room *player.Room) { room.You, room.Seats = 3, nil })
		r.shows("You are watching. Press R to take a seat.")
		r.beginMatch()
		r.shows("Enter play")
		r.press("Enter")
		r.sent(&player.Sit{})
	})
}

func TestTheOwnerPausesForEveryoneAndPlayResumesWithACountdown(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Settings.Theme = "ascii"
		r.enterParty()
		r.beginMatch()
		r.press("p")
		r.room(func(room *player.Room) { room.Paused = true })
		r.shows("Paused", "P resume")
		r.press("p")
		r.sent(&player.Control{Action: player.PauseAll}, &player.Control{Action: player.ResumeAll})
		r.room(func(room *player.Room) { room.StartsAt = time.Now().Add(3 * time.Second) })
		for n := 3; n > 0; n-- {
			r.shows("Get ready", fmt.Sprintf("%d%d%d%d", n, n, n, n))
			r.wait(time.Second)
		}
	})
}

func TestAMapsErrorGoesWhenAnotherIsChosen(t *testing.T) {
	story(t, func(r *rig) {
		r.enterParty()
		r.click("Change the game")
		r.press("Down", "Right")
		r.notify(lobby.RoomFull, "that leaves 2 seats on the map duel, and 3 people are here")
		r.shows("That leaves 2 seats")
		r.press("Left", "Left")
		r.hides("That leaves 2 seats")
		r.shows("suit the crowd")
	})
}

package ui_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

// keepsRecord turns the stages on, and returns the record as it is saved.
func (r *rig) keepsRecord() *record.Record {
	saved := new(record.Record)
	r.options.Settings.ReducedMotion = true
	r.options.SaveRecord = func(change func(*record.Record)) error { change(saved); return nil }
	return saved
}

// veteran has won every stage, today's challenge and a game of their own.
func (r *rig) veteran() {
	r.keepsRecord()
	for _, s := range append(stage.All(), stage.DailyAt(time.Now().Add(-stage.Day)), stage.DailyAt(time.Now())) {
		r.options.Record.Tried(s, s.Goal.Judge(max(float64(s.Goal.Target), s.Goal.Limit(stage.Bronze)), s.Goal.Limit(stage.Bronze)), time.Now())
	}
	r.options.History = prefs.NewHistory()
	r.options.History.Played(prefs.Best{Kind: r.options.History.Offline.Kind, Score: 61, Longest: 48, Wins: 2})
}

// playStage2 starts Breadcrumbs, and waits until the snake has set off to the right.
func (r *rig) playStage2() {
	r.options.Start.Stage = stage.Ladder()[1]
	r.start()
	r.press("Enter", "Right")
	r.wait(2*time.Second + 60*time.Millisecond)
}

// followTheCrumbs plays that stage without a fault.
func (r *rig) followTheCrumbs() {
	for _, leg := range []struct {
		cells int
		then  string
	}{{18, "Down"}, {4, "Left"}, {18, "Down"}, {4, "Right"}} {
		r.wait(time.Duration(leg.cells) * stage.Ladder()[1].Period)
		r.press(leg.then)
	}
	r.wait(5 * time.Second)
}

func veteranOpens(label string) func(*rig) {
	return func(r *rig) {
		r.veteran()
		r.start()
		r.click(label)
	}
}

func TestANewcomerPlaysAtOnceAndIsLedToTheLadder(t *testing.T) {
	story(t, func(r *rig) {
		saved := r.keepsRecord()
		r.screen.SetSize(72, 16) // 800 pictures are drawn
		r.start()
		r.press("Enter")
		r.shows("YOU", "Steer it with the arrow keys", "bronze at 10 points")
		r.wait(2*time.Minute + 6*time.Second)
		r.shows("Time is up", "▸ On to stage 1: First meal")
		assert.Equal(t, 1, saved.Best(stage.First()).Tries)
		r.press("Enter")
		r.shows("Eat 5 meals, as fast as you can.")
		r.press("Esc")
		r.shows("Play now", "Stage 1: First meal")
		assert.Empty(t, r.calls, "no server is needed")
	})
}

func TestAStageIsWonWithTheKeys(t *testing.T) {
	story(t, func(r *rig) {
		saved := r.keepsRecord()
		r.playStage2()
		r.followTheCrumbs()
		r.shows("Gold! 7.6 s", "On to stage 3: Slalom", "3 of 84 stars")
		r.hides("new best")
		assert.Equal(t, stage.Gold, saved.Best(stage.Ladder()[1]).Medal)
		r.press("Esc")
		r.click("Ladder")
		r.click("Growth spurt")
		r.shows("Win a medal in stage 3 or 4")
		r.press("Esc")
		r.hides("Win a medal")
		r.click("Your record")
		r.shows("Bests on the ladder", "7.6 s")
	})
}

func TestSpaceBoostsInTheStageThatHasBoost(t *testing.T) {
	story(t, func(r *rig) {
		r.keepsRecord()
		r.options.Start.Stage = stage.Ladder()[19]
		r.start()
		r.press("Enter", "Right")
		r.wait(2500 * time.Millisecond)
		r.shows("Hold or tap Space to boost")
		r.press(" ")
		r.wait(300 * time.Millisecond)
		r.shows("BOOST")
		r.wait(time.Second)
		r.hides("BOOST")
	})
}

func TestAPauseStopsTheClockAndEndsWithACountdown(t *testing.T) {
	story(t, func(r *rig) {
		saved := r.keepsRecord()
		r.playStage2()
		r.press("Esc")
		r.wait(time.Hour)
		r.press("Esc")
		r.wait(1500 * time.Millisecond)
		r.shows("Get ready", "0.1 s")
		r.press("Esc", "[B") // an arrow key that a slow link has split
		r.hides("Paused")
		r.press("p")
		r.click("Start again")
		r.shows("0.0 s")
		assert.Equal(t, 1, saved.Best(stage.Ladder()[1]).Tries)
	})
}

func TestTheDailyGivesALineToPaste(t *testing.T) {
	story(t, func(r *rig) {
		saved := r.keepsRecord()
		r.options.Start.Stage = stage.DailyAt(time.Now())
		r.start()
		r.press("Enter")
		r.wait(8 * time.Second)
		r.click("Copy my result")
		line := string(r.screen.GetClipboardData())
		assert.Regexp(t, `^Snakewire daily 2000-01-01: \d+ points?, no medal, 1 try$`, line)
		r.shows("Copied", line)
		assert.Equal(t, 1, saved.Streak.Days)
		r.click("Replay my death")
		r.shows("Esc back")
	})
}

func TestEveryStageFitsItsPages(t *testing.T) {
	story(t, func(r *rig) {
		r.veteran()
		r.start()
		r.click("Ladder")
		for range stage.All() {
			require.Empty(t, r.clipped(), r.text())
			r.press("Down")
		}
	})
	stages := stage.Ladder()
	for day := range 7 {
		stages = append(stages[:len(stages):len(stages)], stage.DailyAt(time.Unix(0, 0).AddDate(0, 0, day)))
	}
	for _, s := range stages {
		story(t, func(r *rig) {
			r.veteran()
			r.options.Start.Stage = s
			r.start()
			require.Empty(t, r.clipped(), r.text())
		})
	}
	for _, s := range stage.All() {
		for _, step := range s.Steps {
			assert.LessOrEqual(t, len(strings.Replace(step.Say, "{keys}", "the arrow keys", 1)), 56, "it would hide the clock: %s", step.Say)
		}
	}
}

func TestPlayNowRepeatsAGameThatWasSetUp(t *testing.T) {
	story(t, func(r *rig) { // in a release that had no record
		r.veteran()
		r.options.Record = record.Record{}
		r.start()
		r.shows("Your best score is 61")
	})
	story(t, func(r *rig) {
		r.veteran()
		r.start()
		r.shows("Stage 1: First meal")
		r.click("Set up a game")
		r.press("Down", "Down", "Right", "Esc", "Up", "Up", "Up")
		r.shows("Royale against")
	})
}

func TestABotWinsNoMedalForThePlayer(t *testing.T) {
	story(t, func(r *rig) {
		saved := r.keepsRecord()
		r.options.Bot, r.options.Start.Stage = bots.New(bots.Normal, bots.Options{}), stage.Ladder()[0]
		r.start()
		r.wait(10 * time.Second)
		r.shows("Gold!", "not kept")
		assert.Zero(t, *saved)
	})
}

func TestARecordThatCannotBeSavedIsTold(t *testing.T) {
	story(t, func(r *rig) {
		r.options.SaveRecord = func(func(*record.Record)) error { return errors.New("the disk is full") }
		r.playStage2()
		r.wait(4 * time.Second)
		r.shows("The disk is full")
	})
}

func TestLastPlaceIsKeptButNotPraised(t *testing.T) {
	story(t, func(r *rig) {
		saved := r.keepsRecord()
		r.options.History, r.options.Start.Solo = prefs.NewHistory(), true
		r.options.History.Played(prefs.Best{Kind: r.options.History.Offline.Kind, Score: 1, Longest: 4})
		r.start()
		r.view(func(v *player.View) { v.Room = newRoom() })
		finishAs := func(place int, score uint32) {
			r.beginMatch()
			r.room(func(room *player.Room) {
				room.Occupants = newRoom().Occupants
				room.Occupants[0], room.Occupants[place-1] = room.Occupants[place-1], room.Occupants[0]
			})
			r.endMatch(score << (place - 1))
		}
		finishAs(4, 5)
		r.hides("personal best")
		finishAs(3, 6)
		r.shows("A new personal best: a score of 6!")
		assert.Equal(t, []string{"3 of 4", "4 of 4"}, []string{saved.Recent[0].Rank(), saved.Recent[1].Rank()})
	})
}

package attempt_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

var monday = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

// A run is a bot that plays recorded turns, by their tick. With none it does nothing.
type run map[game.Tick]game.Dir

func (r run) Move(s *game.State, _ game.Seat) game.Dir { return r[s.Tick+1] }

func begin(s *stage.Stage) *attempt.Attempt { return attempt.New(s, game.Player{Name: "ada"}) }

// finish plays an attempt to its end, and returns the turns of every seat.
func finish(a *attempt.Attempt, player bots.Bot) map[game.Seat]run {
	runs := map[game.Seat]run{}
	for a.Ending == attempt.Playing {
		for i, dir := range a.Step(player.Move(a.State, attempt.Seat)).Moves {
			if seat := game.Seat(i); dir != game.Straight {
				if runs[seat] == nil {
					runs[seat] = run{}
				}
				runs[seat][a.State.Tick] = dir
			}
		}
	}
	return runs
}

func play(s *stage.Stage, player bots.Bot) stage.Result {
	a := begin(s)
	finish(a, player)
	return a.Result()
}

func runPath(s *stage.Stage) string { return "testdata/" + s.ID + ".txt" }

// recordedSeats are the player's, and those of hard bots, so that tuning that bot breaks no run.
func recordedSeats(s *stage.Stage) []game.Seat {
	seats := []game.Seat{attempt.Seat}
	for i, level := range slices.Concat(s.Allies, s.Rivals) {
		if level == bots.Hard {
			seats = append(seats, game.Seat(1+i))
		}
	}
	return seats
}

// readRuns reads a line for each recorded seat, of turns such as 23u: up in tick 23. A capital boosts.
func readRuns(t *testing.T, s *stage.Stage) (runs []run) {
	data, err := os.ReadFile(runPath(s))
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		r := run{}
		for word := range strings.FieldsSeq(line) {
			var tick game.Tick
			var letter rune
			_, err := fmt.Sscanf(word, "%d%c", &tick, &letter)
			require.NoError(t, err)
			r[tick] = game.Dirs()[strings.IndexRune("urdl", unicode.ToLower(letter))]
			if unicode.IsUpper(letter) {
				r[tick] = r[tick].Boosted()
			}
		}
		runs = append(runs, r)
	}
	return runs
}

func TestARecordedRunTakesGoldInEveryStage(t *testing.T) {
	for _, s := range stage.All() {
		t.Run(s.ID, func(t *testing.T) {
			a, runs := begin(s), readRuns(t, s)
			for i, seat := range recordedSeats(s) {
				a.Bots[seat] = runs[i]
			}
			finish(a, runs[0])
			assert.Equal(t, stage.Gold, a.Result().Medal, "%v: if the stage or a bot has changed, record it again as docs/solo.md says", a.Result())
		})
	}
}

func TestDoingNothingWinsNoStage(t *testing.T) {
	stages := stage.All()
	for day := range 7 {
		stages = append(stages, stage.DailyAt(monday.AddDate(0, 0, day)))
	}
	for _, s := range stages {
		assert.Equal(t, stage.NoMedal, play(s, run{}).Medal, s.Title())
	}
}

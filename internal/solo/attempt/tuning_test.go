package attempt_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/attempt"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

var tuning = flag.Bool("tune", false, "run TestMeasure and TestRecord, which are tools for whoever makes a stage")

// TestMeasure prints how a model of a person and the normal bot do in each stage, to set its medals by.
func TestMeasure(t *testing.T) {
	if !*tuning {
		t.Skip("needs -tune")
	}
	const tries = 21
	measure := func(name string, nth func(int) *stage.Stage) {
		t.Run(name, func(*testing.T) {
			line := fmt.Sprintf("%-17s %-13s", name, fmt.Sprint(nth(0).Goal.Medals))
			for _, who := range []string{"person", "normal"} {
				var results []stage.Result
				var medals [stage.Gold + 1]int
				for i := range tries {
					s, player := nth(i), bots.New(bots.Normal, bots.Options{Seed: uint64(i)})
					if who == "person" {
						player = newPerson(s, uint64(i))
					}
					results = append(results, play(s, player))
					medals[results[i].Medal]++
				}
				slices.SortFunc(results, worstFirst)
				line += fmt.Sprintf(" | %v: medals %2d, median %v, best %v", who, medals, results[tries/2], results[tries-1])
			}
			fmt.Println(line)
		})
	}
	for _, s := range stage.All() {
		measure(s.ID, func(int) *stage.Stage { return s })
	}
	for day := range 7 {
		measure(monday.AddDate(0, 0, day).Weekday().String(), func(week int) *stage.Stage { return stage.DailyAt(monday.AddDate(0, 0, day+7*week)) })
	}
}

func worstFirst(a, b stage.Result) int {
	switch {
	case a.Beats(b):
		return 1
	case b.Beats(a):
		return -1
	}
	return 0
}

// TestRecord searches for a run that takes gold, as a player would who can go back in time: it
// keeps the beginning of the best run so far, and has some bot play the rest.
func TestRecord(t *testing.T) {
	if !*tuning {
		t.Skip("needs -tune")
	}
	const tries = 2000
	for _, s := range stage.All() {
		t.Run(s.ID, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			var best stage.Result
			var runs map[game.Seat]run
			ticks, n := game.Tick(0), 0
			for ; n < tries && best.Medal < stage.Gold; n++ {
				a, kept := begin(s), game.Tick(random.IntN(int(ticks)+1))
				a.Bots[attempt.Seat] = someBot(s, random)
				for _, seat := range recordedSeats(s) {
					a.Bots[seat] = relay{runs[seat], kept, a.Bots[seat]}
				}
				played := finish(a, a.Bots[attempt.Seat])
				if !best.Beats(a.Result()) {
					best, runs, ticks = a.Result(), played, a.State.Tick
				}
			}
			fmt.Printf("%-17s %v after %d tries\n", s.ID, best, n)
			require.Equal(t, stage.Gold, best.Medal)
			var file strings.Builder
			for _, seat := range recordedSeats(s) {
				var words []string
				for _, tick := range slices.Sorted(maps.Keys(runs[seat])) {
					word := fmt.Sprintf("%d%.1s", tick, runs[seat][tick].Plain())
					if runs[seat][tick].Boosts() {
						word = strings.ToUpper(word)
					}
					words = append(words, word)
				}
				file.WriteString(strings.Join(words, " ") + "\n")
			}
			require.NoError(t, os.WriteFile(runPath(s), []byte(file.String()), 0o644))
		})
	}
}

func someBot(s *stage.Stage, random *rand.Rand) bots.Bot {
	o := bots.Options{Seed: random.Uint64()}
	switch {
	case s.Rules.Boost:
		return booster{bots.New(bots.Normal, o), random}
	case len(s.Items) > 0 && random.IntN(2) == 0:
		return collector{random}
	case len(s.Rivals) > 0 && random.IntN(2) == 0:
		return bots.New(bots.Hard, o)
	}
	return bots.New(bots.Normal, o)
}

// A relay plays a run up to a tick, and then hands over to a bot.
type relay struct {
	first run
	until game.Tick
	then  bots.Bot
}

func (r relay) Move(s *game.State, seat game.Seat) game.Dir {
	if s.Tick < r.until {
		return r.first.Move(s, seat)
	}
	return r.then.Move(s, seat)
}

// A booster boosts most of the time that it goes straight with room ahead.
type booster struct {
	bots.Bot
	random *rand.Rand
}

func (b booster) Move(s *game.State, seat game.Seat) game.Dir {
	move, me := b.Bot.Move(s, seat).Plain(), s.Snake(seat)
	if s.Moving(seat) && move == me.Heading && b.random.IntN(4) > 0 && !hazard.Fatal(s, seat, s.Next(s.Next(me.Head(), move), move)) {
		return move.Boosted()
	}
	return move
}

// A collector mostly goes straight, and turns toward an item that is in line with it. It takes
// the risks, and the pickups, that the built-in bots avoid.
type collector struct{ random *rand.Rand }

func (c collector) Move(s *game.State, seat game.Seat) (move game.Dir) {
	if !s.Moving(seat) {
		return game.Straight
	}
	best := -1
	for d, p := range hazard.Survivable(s, seat) {
		rating := c.random.IntN(10)
		if d == s.Snakes[seat].Heading {
			rating += 10
		}
		for n := 0; n < game.MaxSide && !s.Wall(p); n, p = n+1, s.Next(p, d) {
			if _, found := s.ItemAt(p); found {
				rating += 12
				break
			}
		}
		if rating > best {
			move, best = d, rating
		}
	}
	return move
}

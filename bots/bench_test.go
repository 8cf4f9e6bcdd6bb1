package bots_test

import (
	"runtime"
	"testing"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

type scenario struct {
	name   string
	mode   game.Mode
	board  *game.Map
	wrap   bool
	snakes int
}

// states samples a game between normal bots wherever seat 0 has a move to make.
func (sc scenario) states(b *testing.B) (states []*game.State) {
	players := make([]bots.Bot, sc.snakes)
	for i := range players {
		players[i] = newBot("normal", uint64(i))
	}
	rules := game.DefaultRules(sc.mode)
	rules.Wrap, rules.Rounds = sc.wrap, game.MaxRounds
	for m := newMatch(b, rules, sc.board, 1, players...); m.Tick < 500; {
		if m.run(5).Moving(0) {
			states = append(states, m.Clone())
		}
	}
	return states
}

func BenchmarkMove(b *testing.B) {
	largest := openMap(b, game.MaxSide, game.MaxSide)
	scenarios := []scenario{
		{"11x11", game.Classic, openMap(b, 11, 11), false, 2},
		{"royale", game.Royale, game.DefaultMap(), false, 8},
		{"trails", game.Trails, game.DefaultMap(), false, 4},
		{"128x128", game.Arena, largest, false, game.MaxSeats},
		{"128x128-wrap", game.Arena, largest, true, game.MaxSeats},
		{"128x128-trails", game.Trails, largest, false, game.MaxSeats},
	}
	for _, m := range assets.Maps() {
		scenarios = append(scenarios, scenario{m.Name(), game.Arena, m, false, min(8, m.Capacity())})
	}
	for _, sc := range scenarios {
		b.Run(sc.name, func(b *testing.B) {
			states := sc.states(b)
			for _, level := range []bots.Level{0, bots.Easy, bots.Normal, bots.Hard} {
				name, build := "stand-in", func() bots.Bot { return standIn{} }
				if level != 0 {
					name, build = level.String(), func() bots.Bot { return bots.New(level, bots.Options{}) }
				}
				b.Run(name, func(b *testing.B) { benchmarkBot(b, build, states) })
			}
		})
	}
}

func benchmarkBot(b *testing.B, build func() bots.Bot, states []*game.State) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	bot := build()
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		bot.Move(states[i%len(states)], 0)
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1024, "KiB/bot")
}

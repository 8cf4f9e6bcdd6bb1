package duel

import (
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// barWidth keeps the progress line within 80 columns.
const barWidth = 30

// A Stopwatch adds up how long an entrant thinks. It has no bearing on the games.
type Stopwatch struct {
	moves int
	total time.Duration
}

// Time returns an entrant whose moves the stopwatch times.
func (w *Stopwatch) Time(e Entrant) Entrant {
	return func(seed uint64) bots.Bot { return timedBot{e(seed), w} }
}

type timedBot struct {
	bots.Bot
	watch *Stopwatch
}

func (b timedBot) Move(s *game.State, seat game.Seat) game.Dir {
	start := time.Now()
	move := b.Bot.Move(s, seat)
	if s.Moving(seat) {
		b.watch.moves++
		b.watch.total += time.Since(start)
	}
	return move
}

// Progress returns a one-line bar for a duel of the given number of games.
func (r Result) Progress(games int) string {
	done := barWidth * r.Games() / games
	return fmt.Sprintf("[%s%s] %d/%d  wins %d:%d  draws %d",
		strings.Repeat("#", done), strings.Repeat(".", barWidth-done), r.Games(), games, r.Wins[0], r.Wins[1], r.Draws)
}

// Table returns the result for people to read.
func (r Result) Table(names [2]string, watches [2]Stopwatch) string {
	var out strings.Builder
	games, width := max(1, r.Games()), max(len("draws"), len(names[0]), len(names[1]))
	row := func(name, count, share, interval, pace string) {
		line := fmt.Sprintf("%-*s  %6s  %6s  %16s  %9s", width, name, count, share, interval, pace)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	row("bot", "wins", "share", "95% interval", "ms a move")
	for i, name := range names {
		low, high := r.Interval(i)
		pace := watches[i].total.Seconds() * 1000 / float64(max(1, watches[i].moves))
		row(name, fmt.Sprint(r.Wins[i]), percent(float64(r.Wins[i])/float64(games)),
			percent(low)+" to "+percent(high), fmt.Sprintf("%.3f", pace))
	}
	row("draws", fmt.Sprint(r.Draws), percent(float64(r.Draws)/float64(games)), "", "")
	fmt.Fprintf(&out, "\nGames: %d, of %d ticks on average.\n", r.Games(), r.Ticks/games)
	return out.String()
}

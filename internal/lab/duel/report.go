package duel

import (
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/internal/lab/series"
)

// Progress returns a one-line bar for a duel of the given number of games.
func (r Result) Progress(games int) string {
	return fmt.Sprintf("%s  wins %d:%d  draws %d", series.Bar(r.Games(), games), r.Wins[0], r.Wins[1], r.Draws)
}

// Table returns the result for people to read.
func (r Result) Table(names [2]string, paces [2]series.Pace) string {
	var out strings.Builder
	games, width := max(1, r.Games()), max(len("draws"), len(names[0]), len(names[1]))
	row := func(name, count, share, interval, pace string) {
		line := fmt.Sprintf("%-*s  %6s  %6s  %16s  %9s", width, name, count, share, interval, pace)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	row("bot", "wins", "share", "95% interval", "ms a move")
	for i, name := range names {
		low, high := r.Interval(i)
		row(name, fmt.Sprint(r.Wins[i]), series.Percent(float64(r.Wins[i])/float64(games)),
			series.Percent(low)+" to "+series.Percent(high), paces[i].String())
	}
	row("draws", fmt.Sprint(r.Draws), series.Percent(float64(r.Draws)/float64(games)), "", "")
	fmt.Fprintf(&out, "\nGames: %d, of %d ticks on average.\n", r.Games(), r.Ticks/games)
	return out.String()
}

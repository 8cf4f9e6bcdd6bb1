package fairness

import (
	"fmt"
	"strings"
)

// Table returns the result for people to read, with the name of the second side's link.
func (r Result) Table(link string) string {
	var out strings.Builder
	rounds, width := float64(max(1, r.Games())), max(len("draws"), len(link))
	fmt.Fprintf(&out, "%-*s  %6s  %6s  %16s  %7s  %7s\n", width, "link", "wins", "share", "95% interval", "deaths", "mercies")
	for side, name := range [...]string{"lan", link} {
		low, high := r.Interval(side)
		fmt.Fprintf(&out, "%-*s  %6d  %5.1f%%  %16s  %7d  %7d\n", width, name, r.Wins[side], 100*float64(r.Wins[side])/rounds,
			fmt.Sprintf("%.1f%% to %.1f%%", 100*low, 100*high), r.Deaths[side], r.Mercies[side])
	}
	fmt.Fprintf(&out, "%-*s  %6d  %5.1f%%\n", width, "draws", r.Draws, 100*float64(r.Draws)/rounds)
	fmt.Fprintf(&out, "\nRounds: %d, of %d ticks on average.\n", r.Games(), r.Ticks/int(rounds))
	return out.String()
}

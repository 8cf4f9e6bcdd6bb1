package series

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/sys/cli"
)

const (
	// Z95 is the half-width of a 95% interval, in standard errors.
	Z95 = 1.959964
	// barWidth keeps the progress line within 80 columns.
	barWidth = 30
	// redrawEvery spares a terminal the thousands of games a second of the quickest bots.
	redrawEvery = 100 * time.Millisecond
)

// RunInTerminal is Run until Ctrl-C, with a line of progress on standard error.
func (s Series) RunInTerminal(onGame func(Game), progress func() string) error {
	total, err := s.Total()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	cli.ShowStatus(progress())
	defer cli.ShowStatus("")
	played, drawn := 0, time.Time{}
	err = s.Run(ctx, func(g Game) {
		onGame(g)
		played++
		if time.Since(drawn) >= redrawEvery {
			cli.ShowStatus(progress())
			drawn = time.Now()
		}
	})
	if err != nil {
		return fmt.Errorf("stopped after %d of %d games: %w", played, total, err)
	}
	return nil
}

// Bar draws how many games are done.
func Bar(done, total int) string {
	filled := barWidth * done / total
	return fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("#", filled), strings.Repeat(".", barWidth-filled), done, total)
}

// Wilson returns the 95% Wilson interval of a share of wins.
func Wilson(wins, games int) (low, high float64) {
	const z = Z95
	n, w := float64(games), float64(wins)
	if n == 0 {
		return 0, 1
	}
	centre, margin := w+z*z/2, z*math.Sqrt(w*(n-w)/n+z*z/4)
	return max(0, (centre-margin)/(n+z*z)), min(1, (centre+margin)/(n+z*z))
}

// Percent writes a share.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// A Pace adds up how long a bot thinks. It has no bearing on the games.
type Pace struct {
	Moves int
	Time  time.Duration
}

// Add counts more moves.
func (p *Pace) Add(more Pace) { p.Moves, p.Time = p.Moves+more.Moves, p.Time+more.Time }

// String returns the milliseconds of a mean move.
func (p Pace) String() string {
	return fmt.Sprintf("%.3f", p.Time.Seconds()*1000/float64(max(1, p.Moves)))
}

package record

import (
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

// Share returns the line to paste to friends: the best result of a daily challenge that was played.
func (r *Record) Share(daily *stage.Stage, now time.Time) string {
	best := r.Best(daily)
	parts := []string{Line(daily, best.Result), best.TriesText()}
	if streak := r.Streak.At(now); streak > 1 {
		parts = append(parts, text.Count(streak, "day")+" in a row")
	}
	return strings.Join(parts, ", ")
}

// Line says what was played and how it went.
func Line(s *stage.Stage, result stage.Result) string {
	what, medal := s.Title()+",", result.Medal.String()
	if s.Kind == stage.Daily {
		what = "Snakewire daily " + s.ID + ":"
	}
	if result.Medal == stage.NoMedal {
		medal = "no medal"
	}
	return fmt.Sprintf("%s %v, %s", what, result, medal)
}

package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/sys/cli"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

func historyPath() string { return filepath.Join(userfile.DataDir(), "history.toml") }
func recordPath() string  { return filepath.Join(userfile.DataDir(), "record.toml") }

// stats is the player's record, with the bests of the history.
type stats struct {
	Stars  int `json:"stars"`
	Medals struct {
		Gold   int `json:"gold"`
		Silver int `json:"silver"`
		Bronze int `json:"bronze"`
	} `json:"medals"`
	Streak        int `json:"streak"`
	LongestStreak int `json:"longest_streak"`
	// Share is the line to paste, once today's challenge has been played.
	Share   string        `json:"share"`
	Stages  []stageBest   `json:"stages"`
	Dailies []dailyBest   `json:"dailies"`
	Recent  []record.Game `json:"recent"`
	Bests   []prefs.Best  `json:"bests"`
}

type stageBest struct {
	// Stage is 0 for the first game.
	Stage int    `json:"stage"`
	Name  string `json:"name"`
	record.Best
}

type dailyBest struct {
	Date string `json:"date"`
	record.Best
}

// PrintStats prints the player's record.
func PrintStats(asJSON bool) error {
	r, badRecord := prefs.LoadRecord(recordPath())
	h, badHistory := prefs.LoadHistory(historyPath())
	if err := errors.Join(badRecord, badHistory); err != nil {
		return err
	}
	s := statsOf(&r, h.Bests, time.Now())
	if asJSON {
		return cli.PrintJSON(s)
	}
	_, err := fmt.Print(s.text())
	return err
}

func statsOf(r *record.Record, bests []prefs.Best, now time.Time) stats {
	s := stats{
		Streak: r.Streak.At(now), LongestStreak: r.Streak.Longest, Stages: []stageBest{}, Dailies: []dailyBest{},
		Recent: append([]record.Game{}, r.Recent...), Bests: append([]prefs.Best{}, bests...),
	}
	medals := r.Medals()
	s.Medals.Gold, s.Medals.Silver, s.Medals.Bronze = medals[stage.Gold], medals[stage.Silver], medals[stage.Bronze]
	s.Stars, _ = r.Stars()
	for _, played := range stage.All() {
		if best := r.Best(played); best.Tries > 0 {
			s.Stages = append(s.Stages, stageBest{played.Number, played.Name, best})
		}
	}
	for _, date := range r.Dates() {
		s.Dailies = append(s.Dailies, dailyBest{date, r.Dailies[date]})
	}
	if today := stage.DailyAt(now); r.Best(today).Tries > 0 {
		s.Share = r.Share(today, now)
	}
	return s
}

func (s stats) text() string {
	parts := []string{fmt.Sprintf("Ladder: %s (%d gold, %d silver, %d bronze)\nDaily streak: %s (longest: %d)\n%s\n",
		text.Count(s.Stars, "star"), s.Medals.Gold, s.Medals.Silver, s.Medals.Bronze, text.Count(s.Streak, "day"), s.LongestStreak,
		cmp.Or(s.Share, "Today's challenge is still to play: snake-client --daily"))}
	stages := [][]string{{"STAGE", "NAME", "MEDAL", "BEST", "TRIES"}}
	for _, b := range s.Stages {
		stages = append(stages, []string{fmt.Sprint(b.Stage), b.Name, b.Medal.String(), b.String(), fmt.Sprint(b.Tries)})
	}
	recent := [][]string{{"WHEN", "GAME", "RESULT", "RANK"}}
	for _, g := range s.Recent {
		recent = append(recent, []string{g.At.Local().Format("2006-01-02 15:04"), g.Name, g.String(), g.Rank()})
	}
	bests := [][]string{{"GAME THAT YOU SET UP", "SCORE", "LENGTH", "WINS"}}
	for _, b := range s.Bests {
		bests = append(bests, []string{b.Describe(), fmt.Sprint(b.Score), fmt.Sprint(b.Longest), fmt.Sprint(b.Wins)})
	}
	for _, table := range [][][]string{stages, recent, bests} {
		if len(table) > 1 {
			parts = append(parts, text.Table(table))
		}
	}
	return strings.Join(parts, "\n")
}

package stage

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed first.toml ladder daily
var files embed.FS

// load panics on an error: the files are part of the program, and its tests read them all.
func load(name string, n uint) *Stage {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	s, err := Parse(name, data, n)
	if err != nil {
		panic(err)
	}
	return s
}

// First returns the game that teaches a newcomer.
func First() *Stage { return first() }

var first = sync.OnceValue(func() *Stage {
	s := load("first.toml", 0)
	s.Kind, s.ID = FirstGame, "first-game"
	return s
})

// All returns the first game and then the ladder.
func All() []*Stage { return append([]*Stage{First()}, Ladder()...) }

// Ladder returns the stages in their order. The caller must not change the slice.
func Ladder() []*Stage { return ladder() }

var ladder = sync.OnceValue(func() (stages []*Stage) {
	names, _ := fs.Glob(files, "ladder/*.toml") // the pattern is valid
	for i, name := range names {
		s := load(name, 0)
		// The number in a file's name only orders it, so a stage that moves keeps its results.
		_, id, _ := strings.Cut(strings.TrimSuffix(path.Base(name), ".toml"), "-")
		s.Kind, s.ID, s.Number = OnLadder, id, i+1
		stages = append(stages, s)
	}
	return stages
})

// Day is the time from one daily challenge to the next.
const Day = 24 * time.Hour

// Date returns the UTC date of a time, which is the ID of that day's challenge.
func Date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// DailyAt returns the challenge of a time's UTC date. The weekday chooses the file, the week the
// map, and the day the seed.
func DailyAt(t time.Time) *Stage {
	day := uint(max(0, t.Unix()) / int64(Day/time.Second))
	s := load("daily/"+strings.ToLower(t.UTC().Weekday().String())+".toml", day/7)
	s.Kind, s.ID, s.Seed = Daily, Date(t), uint64(day)
	return s
}

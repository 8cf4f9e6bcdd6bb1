package stage_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

const race = `version = 1
name = "Race"
idea = "Eat."
goal = "meals"
target = 5
cost = "seconds"
medals = [60, 20, 10]
maps = ["box"]
seconds = 60
`

func TestTheLadderHasEveryModePickupAndOption(t *testing.T) {
	ladder, seen, unique := stage.Ladder(), map[string]bool{}, map[string]bool{}
	require.GreaterOrEqual(t, len(ladder), 24)
	for _, s := range ladder {
		for _, own := range []string{s.ID, s.Name, s.Idea} {
			assert.False(t, unique[own], "two stages have %q", own)
			unique[own] = true
		}
		r := s.Rules
		for name, on := range map[string]bool{r.Mode.String(): true, "wrap": r.Wrap, "hunger": r.Hunger, "boost": r.Boost, "teams": r.Teams > 0} {
			seen[name] = seen[name] || on
		}
		for _, item := range s.Items {
			seen[item.Kind.String()] = true
		}
	}
	for _, name := range strings.Fields("classic arena royale trails wrap hunger boost teams grow shrink ghost") {
		assert.True(t, seen[name], name)
	}
	assert.Equal(t, []bots.Level{bots.Hard}, ladder[len(ladder)-1].Rivals)
	assert.Equal(t, 2*time.Minute, time.Duration(stage.First().Rules.TimeLimit)*stage.First().Period)
}

func TestTheDailyChangesAtMidnightUTCInEveryZone(t *testing.T) {
	midnight := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	for _, hours := range []int{-12, 0, 14} {
		at := midnight.In(time.FixedZone("", hours*3600))
		assert.Equal(t, "2027-02-28", stage.DailyAt(at.Add(-time.Second)).ID)
		assert.Equal(t, stage.DailyAt(midnight), stage.DailyAt(at.Add(stage.Day-time.Second)))
	}
}

// The bot hard changes from one release to the next, and a daily must not.
func TestEveryDailyLoadsAndNoneHasTheHardBot(t *testing.T) {
	const weeks = 5 // the longest list of maps
	for day := range 7 * weeks {
		assert.NotContains(t, stage.DailyAt(time.Unix(0, 0).AddDate(57, 0, day)).Rivals, bots.Hard)
	}
}

func TestMedals(t *testing.T) {
	race := stage.Goal{Count: stage.Meals, Target: 5, Cost: stage.Seconds, Medals: [3]int{60, 20, 10}}
	for seconds, medal := range map[float64]stage.Medal{10: stage.Gold, 10.1: stage.Silver, 60: stage.Bronze} {
		assert.Equal(t, stage.Result{Medal: medal, Value: seconds, Unit: stage.Seconds}, race.Judge(5, seconds))
	}
	assert.Equal(t, stage.Result{Value: 4, Unit: stage.Meals}, race.Judge(4, 1))
	assert.Equal(t, stage.Result{Value: 5, Unit: stage.Meals}, race.Judge(5, 60.1))
	assert.True(t, race.Judge(5, 8).Beats(race.Judge(5, 9)))
	assert.True(t, race.Judge(5, 59).Beats(race.Judge(4, 1)))
	assert.False(t, race.Judge(3, 1).Beats(race.Judge(4, 50)))

	most := stage.Goal{Count: stage.Points, Medals: [3]int{10, 20, 30}}
	for points, medal := range map[float64]stage.Medal{9: stage.NoMedal, 10: stage.Bronze, 29: stage.Silver, 31: stage.Gold} {
		assert.Equal(t, medal, most.Judge(points, 0).Medal)
	}
	assert.True(t, most.Judge(32, 0).Beats(most.Judge(31, 0)))
	assert.False(t, most.Judge(31, 0).Beats(most.Judge(31, 0)))
}

func TestAGridPlacesItems(t *testing.T) {
	grid := "grid = '''\n" + "@.*+-?....\n" + strings.Repeat("..........\n", 9) + "'''"
	s, err := stage.Parse("x.toml", []byte(strings.ReplaceAll(strings.Replace(race, `maps = ["box"]`, grid, 1), "\n", "\r\n")), 0)
	require.NoError(t, err)
	assert.Len(t, s.Items, 4)
	assert.Equal(t, game.Item{At: game.Point{X: 5}, Kind: game.Ghost}, s.Items[3])
}

func TestAMistakeInAFileIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"version = 1", "version = 2", "version must be 1"},
		{`"box"`, `"moon"`, `no map "moon"`},
		{"60, 20, 10", "10, 20, 60", "harder than the one before"},
		{`"meals"`, `"survived"`, "no race"},
		{"target = 5", "", "no cost"},
		{"seconds = 60", "secs = 60", `no setting "secs"`},
		{"seconds = 60", "seconds = 601", "to 600"},
		{"seconds = 60", "seconds = 60\ntick_ms = 1", "tick_ms must be"},
		{"seconds = 60", "seconds = 60\nmode = 'trails'", "needs rivals"},
		{"seconds = 60", "seconds = 60\nrivals = [" + strings.Repeat("'easy',", 32) + "]", "has room for"},
		{"seconds = 60", "seconds = 60\n[[step]]\ndrop = 'cake'", `no item "cake"`},
	} {
		_, err := stage.Parse("x.toml", []byte(strings.Replace(race, c[0], c[1], 1)), 0)
		assert.ErrorContains(t, err, c[2])
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"first.toml", "ladder/17-the-spiral.toml", "daily/saturday.toml"} {
		data, err := os.ReadFile(name)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := stage.Parse("x.toml", data, 3); err == nil {
			_, err = game.NewState(game.Position{Rules: s.Rules, Map: s.Map})
			require.NoError(t, err)
			require.NotEmpty(t, s.Task())
		}
	})
}

// Package rules shows and edits the settings of a game, for a room and for an offline game alike.
package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// AboutMode describes each mode in a sentence.
var AboutMode = map[game.Mode]string{
	game.Classic: "The last snake alive wins the round.",
	game.Arena:   "Come and go, eat, and return after each death.",
	game.Royale:  "The walls close in on the last snakes alive.",
	game.Trails:  "Snakes never shorten, like light cycles.",
}

var (
	speedMillis  = []int{500, 300, 200, 150, 120, 100, 80, 60, 50, 40}
	limitSeconds = []int{0, 30, 60, 120, 180, 300, 600, 1200}
)

// Rows edit the settings that an offline game and a room have in common. The caller gives the row for bots,
// and says whether the server can fit the map to the crowd.
func Rows(s *lobby.Settings, maps []string, canFit bool, botsRow widget.Row) []widget.Row {
	r := &s.Rules
	limit := int((time.Duration(r.TimeLimit) * s.Period).Round(10 * time.Second).Seconds())
	setLimit := func(seconds int) {
		r.TimeLimit = min(game.Tick(time.Duration(seconds)*time.Second/s.Period), game.MaxTimeLimit)
	}
	rows := []widget.Row{
		{Label: "Mode", Value: r.Mode.String(), Help: AboutMode[r.Mode], Adjust: func(by int) { *s = s.WithMode(widget.Cycle(game.Modes(), r.Mode, by)) }},
		mapRow(s, maps, canFit),
		{Label: "Speed", Value: speedOf(s.Period), Help: fmt.Sprintf("A tick lasts %v.", s.Period), Adjust: func(by int) {
			s.Period = time.Duration(widget.Cycle(speedMillis, int(s.Period.Milliseconds()), by)) * time.Millisecond
			setLimit(limit)
		}},
		botsRow,
		widget.Choice("Bot skill", s.FillLevel.String(), "Easy bots make mistakes, and hard ones look ahead.", &s.FillLevel, bots.Easy, bots.Normal, bots.Hard),
	}
	if !r.Mode.DropIn() {
		rows = append(rows, widget.Stepper("Rounds", fmt.Sprint("first to ", r.Rounds), "The round wins that take the match.",
			int(r.Rounds), 1, game.MaxRounds, func(n int) { r.Rounds = uint8(n) }))
	}
	return append(rows,
		widget.Choice("Teams", widget.If(r.Teams == 0, "none", fmt.Sprint(r.Teams)), "A team wins together.", &r.Teams, 0, 2, 3, game.MaxTeams),
		widget.Choice("Food", r.Food.String(), "How much lies on the board.", &r.Food, game.NoFood, game.ScarceFood, game.NormalFood, game.PlentyFood),
		widget.Toggle("Pickups", "Grow, shrink, or pass through bodies for a while.", r.Pickups, func(on bool) { r.Pickups = on }),
		widget.Toggle("Wrap edges", "Leave at one edge, and come back at the other.", r.Wrap, func(on bool) { r.Wrap = on }),
		widget.Toggle("Hunger", fmt.Sprintf("A snake starves after %d moves without a meal.", game.StarveTicks), r.Hunger, func(on bool) { r.Hunger = on }),
		widget.Row{
			Label: "Time limit", Value: widget.If(r.TimeLimit > 0, widget.Clock(time.Duration(limit)*time.Second), widget.If(r.Mode.DropIn(), "none", "standard")),
			Help: widget.If(r.Mode.DropIn(), "For the match.", "For each round."), Adjust: func(by int) { setLimit(widget.Cycle(limitSeconds, limit, by)) },
		})
}

// BoostRow is apart from the others, since an older server lacks the rule.
func BoostRow(s *lobby.Settings) widget.Row {
	help := fmt.Sprintf("Hold or tap a key for double speed. Every %d ticks of it cost a cell and a point.", game.BoostTicks)
	return widget.Toggle("Boost", help, s.Rules.Boost, func(on bool) { s.Rules.Boost = on })
}

// LagRows edit the settings that make up for slow links.
func LagRows(s *lobby.Settings) []widget.Row {
	return []widget.Row{
		widget.Toggle("Mercy", "The server turns a snake away from another that lag hid from its player.", !s.NoMercy, func(on bool) { s.NoMercy = !on }),
		widget.Toggle("Level", "Everyone sees the others as late as the slowest link does. Your own snake still turns at once.", s.Level, func(on bool) { s.Level = on }),
	}
}

func speedOf(period time.Duration) string {
	return fmt.Sprintf("%.0f moves/s", float64(time.Second)/float64(period))
}

// Describe sums settings up in a line or two.
func Describe(s lobby.Settings) string {
	r := s.Rules
	parts := []string{
		widget.If(s.Cup == 0, "", "cup of "+CupLength(s.Cup)),
		fmt.Sprintf("%s on %s", r.Mode, s.Map),
		widget.If(r.Mode.DropIn(), "", fmt.Sprint("first to ", r.Rounds)),
		widget.If(s.Period == tick.DefaultPeriod, "", speedOf(s.Period)),
		widget.If(r.Teams == 0, "", fmt.Sprint(r.Teams, " teams")),
		widget.If(r.Food == game.DefaultRules(r.Mode).Food, "", "food: "+r.Food.String()),
		widget.If(r.Boost, "boost", ""), widget.If(r.Pickups, "pickups", ""), widget.If(r.Wrap, "edges wrap", ""), widget.If(r.Hunger, "hunger", ""),
		widget.If(r.TimeLimit == 0, "", "time limit "+widget.Clock(time.Duration(r.TimeLimit)*s.Period)),
		widget.If(s.NoMercy, "no mercy", ""), widget.If(s.Level, "equal lag (level)", ""),
	}
	return widget.Sentence(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", "))
}

// BuiltInMap returns nil for a name that no built-in map has.
func BuiltInMap(name string) *game.Map {
	for _, m := range assets.Maps() {
		if m.Name() == name {
			return m
		}
	}
	return nil
}

// DrawMap shows a map with its size, and returns the area below it, which has at least spare rows.
func DrawMap(area widget.Area, m *game.Map, spare int) widget.Area {
	if m == nil {
		return area
	}
	preview := area.Part(0, 0, area.W, min(area.H-spare-1, area.W*3/10))
	board.Preview(area.Canvas, preview.X, preview.Y, preview.W, preview.H, m, area.Theme)
	area.Centre(preview.H, area.Theme.Dim, fmt.Sprintf("%s: %d×%d, up to %d snakes", m.Name(), m.Width(), m.Height(), m.Capacity()))
	return area.Below(preview.H + 2)
}

// DrawBest shows the player's personal best for a kind of offline game.
func DrawBest(area widget.Area, best prefs.Best) {
	area.Rule(0, "Your best")
	area.Centre(1, area.Theme.Text, widget.If(best.Longest == 0, "None yet", fmt.Sprintf("Score %d   Length %d   Wins %d", best.Score, best.Longest, best.Wins)))
	area.Centre(2, area.Theme.Dim, "for this mode, map, speed and skill")
}

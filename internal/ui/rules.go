package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board"
	"github.com/snakewire/snakewire/internal/ui/menu"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// settleFor gathers the changes of a key that is held down into one command.
const settleFor = 150 * time.Millisecond

var aboutMode = map[game.Mode]string{
	game.Classic: "The last snake alive wins the round.",
	game.Arena:   "Come and go, eat, and return after each death.",
	game.Royale:  "The walls close in on the last snakes alive.",
	game.Trails:  "Snakes never shorten, like light cycles.",
}

var (
	speedMillis  = []int{500, 300, 200, 150, 120, 100, 80, 60, 50, 40}
	limitSeconds = []int{0, 30, 60, 120, 180, 300, 600, 1200}
)

// cycle returns the choice beside the present one, and goes round at the ends.
func cycle[T comparable](choices []T, present T, by int) T {
	if len(choices) == 0 {
		return present
	}
	return choices[(max(0, slices.Index(choices, present))+by+len(choices))%len(choices)]
}

// stepper returns a row that goes through a number's range.
func stepper(label, value, help string, n, least, most int, set func(int)) menu.Row {
	span := max(1, most-least+1)
	return menu.Row{Label: label, Value: value, Help: help, Adjust: func(by int) { set(least + (min(n, most)-least+by+span)%span) }}
}

func toggle(label, help string, on bool, set func(bool)) menu.Row {
	return menu.Row{Label: label, Value: pick(on, "on", "off"), Help: help, Adjust: func(int) { set(!on) }}
}

// rulesRows edit what an offline game and a room have in common. The bots' row is the caller's.
func rulesRows(s *lobby.Settings, maps []string, botsRow menu.Row) []menu.Row {
	r := &s.Rules
	limit := int((time.Duration(r.TimeLimit) * s.Period).Round(10 * time.Second).Seconds())
	setLimit := func(seconds int) {
		r.TimeLimit = min(game.Tick(time.Duration(seconds)*time.Second/s.Period), game.MaxTimeLimit)
	}
	rows := []menu.Row{
		{Label: "Mode", Value: r.Mode.String(), Help: aboutMode[r.Mode], Adjust: func(by int) { *s = s.WithMode(cycle(game.Modes(), r.Mode, by)) }},
		{Label: "Map", Value: s.Map, Help: "Walls kill, and a portal leads to its twin. The dots are where snakes start.", Adjust: func(by int) { s.Map = cycle(maps, s.Map, by) }},
		{Label: "Speed", Value: speedOf(s.Period), Help: fmt.Sprintf("A tick lasts %v.", s.Period), Adjust: func(by int) {
			s.Period = time.Duration(cycle(speedMillis, int(s.Period.Milliseconds()), by)) * time.Millisecond
			setLimit(limit)
		}},
		botsRow,
		{Label: "Bot skill", Value: s.FillLevel.String(), Help: "Easy bots make mistakes, and hard ones look ahead.", Adjust: func(by int) {
			s.FillLevel = cycle([]bots.Level{bots.Easy, bots.Normal, bots.Hard}, s.FillLevel, by)
		}},
	}
	if !r.Mode.DropIn() {
		rows = append(rows, stepper("Rounds", fmt.Sprint("first to ", r.Rounds), "The round wins that take the match.",
			int(r.Rounds), 1, game.MaxRounds, func(n int) { r.Rounds = uint8(n) }))
	}
	return append(rows,
		menu.Row{Label: "Teams", Value: pick(r.Teams == 0, "none", fmt.Sprint(r.Teams)), Help: "A team wins together.", Adjust: func(by int) {
			r.Teams = cycle([]uint8{0, 2, 3, game.MaxTeams}, r.Teams, by)
		}},
		menu.Row{Label: "Food", Value: r.Food.String(), Help: "How much lies on the board.", Adjust: func(by int) {
			r.Food = cycle([]game.FoodSupply{game.NoFood, game.ScarceFood, game.NormalFood, game.PlentyFood}, r.Food, by)
		}},
		toggle("Pickups", "Grow, shrink, or pass through bodies for a while.", r.Pickups, func(on bool) { r.Pickups = on }),
		toggle("Wrap edges", "Leave at one edge, and come back at the other.", r.Wrap, func(on bool) { r.Wrap = on }),
		toggle("Hunger", fmt.Sprintf("A snake starves after %d moves without a meal.", game.StarveTicks), r.Hunger, func(on bool) { r.Hunger = on }),
		menu.Row{
			Label: "Time limit", Value: pick(r.TimeLimit > 0, clock(time.Duration(limit)*time.Second), pick(r.Mode.DropIn(), "none", "standard")),
			Help: pick(r.Mode.DropIn(), "For the match.", "For each round."), Adjust: func(by int) { setLimit(cycle(limitSeconds, limit, by)) },
		})
}

func speedOf(period time.Duration) string {
	return fmt.Sprintf("%.0f moves/s", float64(time.Second)/float64(period))
}

func clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

// describeRules sums settings up in a line or two.
func describeRules(s lobby.Settings) string {
	r := s.Rules
	parts := []string{
		fmt.Sprintf("%s on %s", sentence(r.Mode.String()), s.Map),
		pick(r.Mode.DropIn(), "", fmt.Sprint("first to ", r.Rounds)),
		pick(s.Period == tick.DefaultPeriod, "", speedOf(s.Period)),
		pick(r.Teams == 0, "", fmt.Sprint(r.Teams, " teams")),
		pick(r.Food == game.DefaultRules(r.Mode).Food, "", "food: "+r.Food.String()),
		pick(r.Pickups, "pickups", ""), pick(r.Wrap, "edges wrap", ""), pick(r.Hunger, "hunger", ""),
		pick(r.TimeLimit == 0, "", "time limit "+clock(time.Duration(r.TimeLimit)*s.Period)),
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// builtInMap returns nil for a name that no built-in map has.
func builtInMap(name string) *game.Map {
	for _, m := range assets.Maps() {
		if m.Name() == name {
			return m
		}
	}
	return nil
}

// drawMap shows a map with its size, and returns the room below it.
func drawMap(area menu.Area, m *game.Map, spare int) menu.Area {
	if m == nil {
		return area
	}
	preview := area.Part(0, 0, area.W, min(area.H-spare-1, area.W*3/10))
	board.Preview(area.Canvas, preview.X, preview.Y, preview.W, preview.H, m, area.Theme)
	area.Centre(preview.H, area.Theme.Dim, fmt.Sprintf("%s: %d×%d, up to %d snakes", m.Name(), m.Width(), m.Height(), m.Capacity()))
	return area.Below(preview.H + 2)
}

// showRules lets the owner change a room's settings, and anyone else read them.
func (v *visit) showRules() {
	a, draft := v.app, v.view.Room.Settings
	sent := draft
	send := func() {
		if draft != sent && a.visit == v && v.view.Room != nil && v.owns() {
			sent = draft
			v.session.Send(&player.Configure{Settings: draft})
		}
	}
	debounce := time.AfterFunc(settleFor, func() { a.post(send) })
	debounce.Stop()
	page := a.newSheet("The game", func() []menu.Row {
		if !v.owns() {
			draft = v.view.Room.Settings
		}
		rows := append(rulesRows(&draft, v.view.Server.Maps, stepper(
			"Bots", pick(draft.Fill == 0, "none", fmt.Sprint("fill up to ", draft.Fill)), "These bots make way for people.",
			draft.Fill, 0, draft.Seats, func(n int) { draft.Fill = n })),
			stepper("Seats", fmt.Sprint(draft.Seats), "The most snakes. A small map may hold fewer.",
				draft.Seats, 2, game.MaxSeats, func(n int) { draft.Seats = n }),
			menu.Row{Label: "Pace", Value: draft.Pace.String(), Help: "Brisk speeds the game up while every link is good.", Adjust: func(by int) {
				draft.Pace = cycle([]tick.Pace{tick.Steady, tick.Brisk}, draft.Pace, by)
			}})
		for i, row := range rows {
			rows[i].Adjust = pick(v.owns(), func(by int) {
				row.Adjust(by)
				debounce.Reset(settleFor)
			}, nil)
		}
		return append(rows, menu.Gap(), a.option("Done", nil))
	})
	page.status, page.closed = v.status, send
	page.side = func(area menu.Area) {
		m := v.view.Room.Map
		if m == nil || m.Name() != draft.Map {
			m = builtInMap(draft.Map)
		}
		drawMap(area, m, 0)
	}
	a.push(page)
}

package battlesnake

import (
	"strconv"

	"github.com/snakewire/snakewire/game"
)

const (
	fullHealth = 100
	// ringWarning is how many ticks early a closing ring is shown as a hazard. The API
	// cannot announce one, and a bot needs a few moves to leave.
	ringWarning game.Tick = 5
)

var plainLooks = customizations{Color: "#888888", Head: "default", Tail: "default"}

// describe puts a state in the API's terms. The caller fills in what a state does not know.
func describe(s *game.State, seat game.Seat) request {
	r := request{
		Game:  gameInfo{Ruleset: describeRules(s.Rules), Map: "standard", Source: "custom"},
		Board: board{Height: s.Map.Height(), Width: s.Map.Width(), Snakes: []snake{}, Food: []coord{}, Hazards: hazards(s)},
		You:   describeSnake(s, seat),
	}
	for i := range s.Snakes {
		if s.Snakes[i].Alive {
			r.Board.Snakes = append(r.Board.Snakes, describeSnake(s, game.Seat(i)))
		}
	}
	for _, item := range s.Items {
		// Grow does not reset hunger, so it is shown as food only where hunger is off.
		if item.Kind == game.Food || item.Kind == game.Grow && !s.Rules.Hunger {
			r.Board.Food = append(r.Board.Food, toCoord(s, item.At))
		}
	}
	// A game's settings never change, so a bot may read them at /start, before any ring has closed.
	if len(r.Board.Hazards) > 0 || s.Rules.Mode == game.Royale {
		r.Game.Map, r.Game.Ruleset.Settings.HazardDamagePerTurn = "custom", fullHealth
	}
	return r
}

func describeRules(rules game.Rules) ruleset {
	r := ruleset{Name: "standard", Version: "snakewire"}
	switch trails := rules.Mode.KeepsTail(); {
	case trails && rules.Wrap:
		r.Name = "wrapped_constrictor"
	case trails:
		r.Name = "constrictor"
	case rules.Wrap:
		r.Name = "wrapped"
	}
	if rules.Food != game.NoFood {
		r.Settings.FoodSpawnChance, r.Settings.MinimumFood = 15, 1
	}
	return r
}

func describeSnake(s *game.State, seat game.Seat) snake {
	from := &s.Snakes[seat]
	out := snake{
		ID: "seat-" + strconv.Itoa(int(seat)), Name: from.Name, Latency: "0", Health: fullHealth, Customizations: plainLooks,
	}
	if s.Rules.Hunger {
		out.Health = game.StarveTicks - int(from.Hunger)
	}
	if s.Rules.Teams > 0 {
		out.Squad = strconv.Itoa(int(from.Team) + 1)
	}
	out.Body = make([]coord, len(from.Body), len(from.Body)+1)
	for i, p := range from.Body {
		out.Body[i] = toCoord(s, p)
	}
	if n := len(out.Body); n > 0 {
		out.Head = out.Body[0]
		if s.Rules.Mode.KeepsTail() && (n == 1 || out.Body[n-1] != out.Body[n-2]) {
			out.Body = append(out.Body, out.Body[n-1]) // how the API shows a tail that will stay
		}
	}
	out.Length = len(out.Body)
	return out
}

// hazards are used for what the API cannot describe: walls, rings, and portals, through
// which a bot could not know where it would land.
func hazards(s *game.State) []coord {
	cells := []coord{}
	for y := range int16(s.Map.Height()) {
		for x := range int16(s.Map.Width()) {
			p := game.Point{X: x, Y: y}
			if _, portal := s.Map.Portal(p); portal || s.WallAt(p, s.Tick+ringWarning) {
				cells = append(cells, toCoord(s, p))
			}
		}
	}
	return cells
}

func toCoord(s *game.State, p game.Point) coord {
	return coord{int(p.X), s.Map.Height() - 1 - int(p.Y)}
}

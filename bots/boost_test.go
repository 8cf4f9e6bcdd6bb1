package bots_test

import (
	"testing"

	"github.com/snakewire/snakewire/game"
)

var withBoost = game.Rules{Mode: game.Classic, Rounds: 1, Boost: true}

func TestABotBoostsOnlyToWinACloseRace(t *testing.T) {
	race := func(rules game.Rules, row string) game.Position {
		const empty = "................................"
		return picture(t, rules, empty, empty, row, empty, empty)
	}
	normal, closeRace := []string{"normal"}, ">>>>A......*.....B<<<<.........."
	expectMove(t, normal, race(withBoost, closeRace), game.Right.Boosted())
	expectMove(t, normal, race(game.DefaultRules(game.Classic), closeRace), game.Right)
	expectMove(t, []string{"stand-in"}, race(withBoost, closeRace), game.Right)
	expectMove(t, normal, race(withBoost, ">>>>A...*..........B<<<<........"), game.Right)
	expectMove(t, normal, race(withBoost, ">>>>A...........*.B<<<<........."), game.Right)
	expectMove(t, normal, race(withBoost, "..>>A......*.....B<<<<.........."), game.Right)
}

func TestABotBoostsToShutARivalIn(t *testing.T) {
	expectMove(t, []string{"normal"}, picture(t, withBoost,
		"########..............",
		">>>>B.................",
		"######.#..............",
		"######.#..............",
		"######A#..............",
		"######^#..............",
		"######^<<<<<..........",
	), game.Up.Boosted())
}

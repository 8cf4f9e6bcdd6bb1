package cup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/game"
)

// Names with a capital are bots.
func named(name string) game.Player { return game.Player{Name: name, Bot: name[0] <= 'Z'} }

// play scores a match, given who starts and the order at the end, in which "=" joins equals.
func (t *Table) play(starters, order string) {
	var players []game.Player
	for name := range strings.FieldsSeq(starters) {
		players = append(players, named(name))
	}
	Begin(t, players)
	var finishers []Finisher
	for equals := range strings.FieldsSeq(order) {
		place := uint8(len(finishers) + 1)
		for name := range strings.SplitSeq(equals, "=") {
			finishers = append(finishers, Finisher{named(name), place, place == 1 && name == equals})
		}
	}
	Score(t, finishers)
}

func (t *Table) text() string {
	var rows []string
	for _, r := range t.Rows {
		rows = append(rows, fmt.Sprintf("%d.%s:%d", r.Place, r.Name, r.Points))
	}
	return strings.Join(rows, " ")
}

func TestTheTableAfterSomeMatches(t *testing.T) {
	for name, c := range map[string]struct {
		matches [][2]string
		want    string
	}{
		"a duel":                      {[][2]string{{"a b", "b a"}}, "1.b:100 2.a:0"},
		"points go down in steps":     {[][2]string{{"a b c d", "d c b a"}}, "1.d:100 2.c:67 3.b:33 4.a:0"},
		"equals share their places":   {[][2]string{{"a b c", "a=b c"}}, "1.a:75 1.b:75 3.c:0"},
		"a leaver comes last":         {[][2]string{{"a b c", "b c"}}, "1.b:100 2.c:50 3.a:0"},
		"and keeps what they had":     {[][2]string{{"a b c", "a b c"}, {"b c", "c b"}, {"a b c", "a c b"}}, "1.a:200 2.c:150 3.b:50"},
		"a bot that makes way goes":   {[][2]string{{"a B C", "B a C"}, {"a B C", "a B"}}, "1.a:150 2.B:100"},
		"a latecomer gets 25 a match": {[][2]string{{"a b", "a b"}, {"a b", "b a"}, {"a b c", "a c b"}}, "1.a:200 2.b:100 3.c:100"},
		"but passes nobody by that":   {[][2]string{{"a b", "a b"}, {"a b", "a b"}, {"a b c", "a b c"}}, "1.a:300 2.b:50 3.c:0"},
		"one may come in mid-match":   {[][2]string{{"a b", "a c b"}}, "1.a:100 2.c:50 3.b:0"},
		"wins break a tie":            {[][2]string{{"a b c", "c b a"}, {"a b c", "a b c"}}, "1.a:100 2.c:100 3.b:100"},
	} {
		var table Table
		for _, m := range c.matches {
			table.play(m[0], m[1])
		}
		assert.Equal(t, c.want, table.text(), name)
	}
}

func TestARowTellsWhatTheLastMatchChanged(t *testing.T) {
	table := Table{Matches: 2}
	table.play("a b c", "a b c")
	assert.Zero(t, table.Rows[0].Was)
	assert.False(t, table.Over())
	table.play("a b c", "b c a")
	assert.Equal(t, Row{Player: named("b"), Place: 1, Was: 2, Points: 150, Gain: 100, Played: 2, Won: 1}, table.Rows[0])
	assert.True(t, table.Over())
}

func TestEachOfAFullRoomsPlacesHasItsOwnPointsAndPassersByDoNotPileUp(t *testing.T) {
	var table Table
	for match := range MaxMatches {
		var names []string
		for seat := range game.MaxSeats {
			names = append(names, fmt.Sprint("p", match, "-", seat))
		}
		table.play(strings.Join(names, " "), strings.Join(names, " "))
		for i := range names[1:] {
			assert.Greater(t, table.Find(named(names[i])).Gain, table.Find(named(names[i+1])).Gain)
		}
		assert.LessOrEqual(t, len(table.Rows), MaxRows)
	}
}

func TestTheScheduleHasEveryModeAndOnlyBuiltInMaps(t *testing.T) {
	var builtIn []string
	for _, m := range assets.Maps() {
		builtIn = append(builtIn, m.Name())
	}
	var modes []game.Mode
	mode, last := game.Classic, ""
	for played := range MaxMatches {
		maps := Maps(mode, played)
		assert.Subset(t, builtIn, maps)
		assert.NotEqual(t, last, maps[0])
		modes, mode, last = append(modes, mode), ModeAfter(mode), maps[0]
	}
	assert.ElementsMatch(t, game.Modes(), modes[:len(game.Modes())])
}

package game_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestNewStateNamesWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]option{
		"no map":               func(p *game.Position) { p.Map = nil },
		"33 snakes":            func(p *game.Position) { p.Snakes = make([]game.Snake, 33) },
		"item is off the map":  func(p *game.Position) { p.Items = []game.Item{{At: game.Point{X: 99}}} },
		"mode is unknown (9)":  func(p *game.Position) { p.Rules.Mode = 9 },
		"rounds is 0":          func(p *game.Position) { p.Rules.Rounds = 0 },
		"teams is 1":           func(p *game.Position) { p.Rules.Teams = 1 },
		"food is unknown":      func(p *game.Position) { p.Rules.Food = 9 },
		"limit is 36001 ticks": timeLimit(game.MaxTimeLimit + 1),
		"out of range":         with('B', func(s *game.Snake) { s.Heading = 5 }),
		"or hunger":            with('B', func(s *game.Snake) { s.Hunger = 255 }),
		"no player":            with('B', func(s *game.Snake) { s.Seated = false }),
		"has 0 cells":          with('B', func(s *game.Snake) { s.Body = nil }),
		"has 4097 cells":       with('B', func(s *game.Snake) { s.Body = make([]game.Point, game.MaxLength+1) }),
		"cell off the map":     with('B', func(s *game.Snake) { s.Body[1].Y = -1 }),
	} {
		p := newBoard(t, headOn).Position
		spoil(&p)
		_, err := game.NewState(p)
		assert.ErrorContains(t, err, want)
	}
}

func TestNewMapNamesWhatIsWrong(t *testing.T) {
	divider := []game.Point{{X: 1}, {X: 1, Y: 1}}
	for want, l := range map[string]game.Layout{
		"is 1×5":                  {Width: 1, Height: 5},
		"is 5×129":                {Width: 5, Height: 129},
		"for 33 players":          {Width: 5, Height: 2, Players: 33},
		"65 spawns":               {Width: 5, Height: 2, Spawns: make([]game.Point, 65)},
		"27 portal pairs":         {Width: 5, Height: 2, Portals: make([][2]game.Point, 27)},
		"row 3, column 1 is off":  {Width: 5, Height: 2, Walls: []game.Point{{Y: 2}}},
		"used twice":              {Width: 5, Height: 2, Portals: make([][2]game.Point, 1)},
		"no floor":                {Width: 2, Height: 2, Walls: append([]game.Point{{}, {Y: 1}}, divider...)},
		"column 1 is walled off ": {Width: 5, Height: 2, Walls: divider, Spawns: []game.Point{{}}},
	} {
		_, err := game.NewMap(l)
		assert.ErrorContains(t, err, want)
	}
}

func TestCopiesShareNothing(t *testing.T) {
	const picture = `aaA*... bB....*`
	b := newBoard(t, picture)
	rebuilt, err := game.NewState(b.Position)
	require.NoError(t, err)
	reused := newBoard(t, `A. B. C.`).State
	reused.CopyFrom(b.State)
	for _, state := range []*game.State{b.Clone(), rebuilt, reused} {
		copied := board{state, t}
		copied.step(nil)
		copied.expect(`.aaA... .bB...*`)
		b.expect(picture)
	}
}

func TestNamesReadBack(t *testing.T) {
	for _, want := range game.Modes() {
		name, err := want.MarshalText()
		require.NoError(t, err)
		var got game.Mode
		require.NoError(t, got.UnmarshalText(name))
		assert.Equal(t, want, got)
	}
	var food game.FoodSupply
	require.NoError(t, food.UnmarshalText([]byte(" Plenty ")))
	assert.Equal(t, game.PlentyFood, food)
	assert.EqualError(t, new(game.Mode).UnmarshalText([]byte("chess")), `unknown mode "chess": choose one of classic, arena, royale, trails`)
}

func TestTheHashSeesEveryChange(t *testing.T) {
	seen := []game.Hash{newBoard(t, headOn).Hash()}
	for i, change := range []option{
		atTick(1), standIn('B'), wins('B', 1),
		func(p *game.Position) { p.Round++ },
		func(p *game.Position) { p.RoundStart++ },
		func(p *game.Position) { p.RoundEnd++ },
		func(p *game.Position) { p.Winners++ },
		func(p *game.Position) { p.Over = true },
		func(p *game.Position) { p.Items = []game.Item{{}} },
		func(p *game.Position) { p.Items = []game.Item{{Kind: game.Grow}} },
		with('B', func(s *game.Snake) { s.Alive = false }),
		with('B', func(s *game.Snake) { s.Score++ }),
		with('B', func(s *game.Snake) { s.Kills++ }),
		with('B', func(s *game.Snake) { s.Heading = up }),
		with('B', func(s *game.Snake) { s.Start++ }),
		with('B', func(s *game.Snake) { s.GhostUntil++ }),
		with('B', func(s *game.Snake) { s.Hunger++ }),
		with('B', func(s *game.Snake) { s.Body[1].Y++ }),
	} {
		hash := newBoard(t, headOn, change).Hash()
		assert.False(t, slices.Contains(seen, hash), "change %d", i)
		seen = append(seen, hash)
	}
}

func TestTheHashExampleInTheManual(t *testing.T) {
	b := newBoard(t, `aaA*Bb. .....*.`)
	b.step(nil)
	b.expect(`.aaA... .....*.`)

	manual, err := os.ReadFile("../docs/rules.md")
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(manual), "### A worked example")
	hash := uint32(2166136261)
	for _, row := range regexp.MustCompile("\\| `([0-9 ]+)` \\|").FindAllStringSubmatch(example, -1) {
		for field := range strings.FieldsSeq(row[1]) {
			word, err := strconv.ParseUint(field, 10, 32)
			require.NoError(t, err)
			hash = (hash ^ uint32(word)) * 16777619
		}
	}
	assert.Equal(t, game.Hash(hash), b.Hash())
	assert.Contains(t, example, fmt.Sprintf("The hash is `0x%08x`, and its byte is `0x%02x`.", hash, b.Hash().Byte()))
}

func TestAWrongDeathTickShowsInTheHashOnlyWhenTheRoundEnds(t *testing.T) {
	hashAt := func(death game.Tick, ticks int) game.Hash {
		bot := func(s *game.Snake) { s.Bot = true }
		b := newBoard(t, `A... B... C...`, with('A', bot), with('B', bot),
			with('C', func(s *game.Snake) { s.Alive, s.Death.Tick = false, death }),
			func(p *game.Position) { p.Rules.Wrap = true })
		b.wait(ticks)
		return b.Hash()
	}
	assert.Equal(t, hashAt(2, 81), hashAt(3, 81))
	assert.NotEqual(t, hashAt(2, 82), hashAt(3, 82))
}

func TestAModeOfALaterReleaseCanBeDescribedButNotPlayed(t *testing.T) {
	later := game.Mode(len(game.Modes()))
	assert.False(t, later.DropIn())
	assert.False(t, later.KeepsTail())
	assert.ErrorContains(t, game.DefaultRules(later).Check(), "the mode is unknown (4)")
}

func TestTheZeroRefereeRunsAMatch(t *testing.T) {
	s, err := game.NewState(game.Position{Rules: game.DefaultRules(game.Arena), Map: game.DefaultMap()})
	require.NoError(t, err)
	new(game.Referee).Step(s, &game.Frame{Events: []game.Event{{Kind: game.PlayerJoins}}})
	assert.True(t, s.Moving(0))
	assert.NotEmpty(t, s.Items)
}

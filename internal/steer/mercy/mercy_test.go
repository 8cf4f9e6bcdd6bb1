package mercy

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const up, right, down, left = game.Up, game.Right, game.Down, game.Left

// A scene is a match in which A, in seat 0, has had no frame since the picture that it began with.
type scene struct {
	*game.State
	judge Judge
}

// newScene reads heads A and B with straight bodies of a and b, food as * and walls as #.
func newScene(t *testing.T, picture string) *scene {
	rows := strings.Fields(picture)
	layout := game.Layout{Width: len(rows[0]), Height: len(rows)}
	p := game.Position{Rules: game.DefaultRules(game.Classic), Round: 1, Snakes: make([]game.Snake, 2)}
	marks := map[game.Point]rune{}
	for y, row := range rows {
		for x, mark := range row {
			at := game.Point{X: int16(x), Y: int16(y)}
			marks[at] = mark
			switch mark {
			case '#':
				layout.Walls = append(layout.Walls, at)
			case '*':
				p.Items = append(p.Items, game.Item{At: at})
			case 'A', 'B':
				p.Snakes[mark-'A'] = game.Snake{Seated: true, Alive: true, Body: []game.Point{at}}
			}
		}
	}
	for seat := range p.Snakes {
		snake := &p.Snakes[seat]
		for _, d := range game.Dirs() {
			for at := snake.Head().Add(d); marks[at] == 'a'+rune(seat); at = at.Add(d) {
				snake.Body, snake.Heading = append(snake.Body, at), d.Opposite()
			}
		}
	}
	var err error
	p.Map, err = game.NewMap(layout)
	require.NoError(t, err)
	s := new(scene)
	s.State, err = game.NewState(p)
	require.NoError(t, err)
	s.judge.History.Record(s.State, 8)
	return s
}

// play has A go straight on while B makes these moves.
func (s *scene) play(moves ...game.Dir) *scene {
	for _, d := range moves {
		s.Move(&game.Moves{1: d})
		s.judge.History.Record(s.State, 8)
	}
	return s
}

func (s *scene) swerve(m Move) game.Dir {
	m.Own = game.SeatSet(0).With(0)
	return s.judge.Swerve(s.State, m)
}

const passing = `
	...........
	...........
	...........
	aaA........
	.bbbbB.....
	...........
	...........`

func TestABodyThatCutInUnseenIsAvoided(t *testing.T) {
	cutIn := func() *scene { return newScene(t, passing).play(up, right) }
	assert.Equal(t, up, cutIn().swerve(Move{Guessed: true}))
	assert.Equal(t, up, cutIn().swerve(Move{}), "a client that draws no guess")
	assert.Equal(t, up, cutIn().swerve(Move{Dir: left}), "a reversal is straight on")
	assert.Zero(t, cutIn().swerve(Move{Seen: 1, Guessed: true}), "the cell was drawn as taken")
	assert.Zero(t, cutIn().swerve(Move{Seen: 2, Guessed: true}), "no lag")
	assert.Zero(t, cutIn().swerve(Move{Dir: up, Guessed: true}), "the player's own move is safe")
}

func TestWhatTheGuessShowedCountsAsSeen(t *testing.T) {
	crossing := func() *scene {
		return newScene(t, `
			.........
			.........
			.........
			aaA......
			.....B...
			.....b...
			.....b...`).play(up, up)
	}
	assert.Zero(t, crossing().swerve(Move{Guessed: true}))
	assert.NotZero(t, crossing().swerve(Move{}))
}

func TestOnlyAHeadAtLeastAsLongIsAvoided(t *testing.T) {
	for tail, avoided := range map[string]bool{"bbb": true, ".bb": true, "..b": false} {
		s := newScene(t, `
			..........
			..........
			aaA.......
			..........
			.`+tail+`B.....
			..........`).play(right, up)
		assert.Equal(t, avoided, s.swerve(Move{Guessed: true}) != game.Straight, tail)
	}
}

func TestAWayOutThatClosedUnseenIsAvoided(t *testing.T) {
	s := newScene(t, `
		............
		............
		.....##.....
		aaA.........
		.....##.....
		.......B....
		.......b....
		.......b....
		.......b....
		.......b....
		.......b....`).play(up, up)
	assert.NotZero(t, s.swerve(Move{}), "the cell ahead is free, but B now blocks the far end")
}

func TestAWallIsAvoidedOnlyWhileAnEarlierSwerveIsUnseen(t *testing.T) {
	s := newScene(t, `
		..........
		aaA..#....
		..........
		..........
		bbB.......`).play(right, right)
	assert.Zero(t, s.swerve(Move{Guessed: true}))
	assert.NotZero(t, s.swerve(Move{Guessed: true, Covered: true}))
}

func TestNothingIsDoneWhereNoSideIsSafer(t *testing.T) {
	s := newScene(t, `
		#####.....
		aaA.......
		#####B....
		.....b....
		.....b....`).play(up, up)
	assert.Zero(t, s.swerve(Move{}))
}

// Every direction is tried for every snake in crowded games, at each lag.
func TestMercyNeverSavesASnakeFromWhatItsPlayerHadSeen(t *testing.T) {
	board, err := game.NewMap(game.Layout{Width: 16, Height: 12})
	require.NoError(t, err)
	swerves, seenDangers := 0, 0
	for _, mode := range game.Modes() {
		p := game.Position{Rules: game.DefaultRules(mode), Map: board, Snakes: slices.Repeat([]game.Snake{{Seated: true}}, 6)}
		p.Rules.Rounds, p.Rules.Food = game.MaxRounds, game.NoFood // so that no tail stays by surprise
		s, err := game.NewState(p)
		require.NoError(t, err)
		random := rand.New(rand.NewPCG(1, uint64(mode)))
		referee, bot, judge := game.Referee{Rand: random, Notice: 5, Pause: 5}, bots.New(bots.Easy, bots.Options{}), new(Judge)
		for range 500 {
			judge.History.Record(s, 4)
			var frame game.Frame
			for seat := range game.Seat(len(s.Snakes)) {
				frame.Moves[seat] = bot.Move(s, seat)
				for _, d := range game.Dirs() {
					if !s.Moving(seat) || !s.Snakes[seat].CanFace(d) {
						continue
					}
					m := Move{Seat: seat, Dir: d, Own: game.SeatSet(0).With(seat), Seen: s.Tick - game.Tick(random.IntN(4)), Guessed: random.IntN(2) == 0}
					swerve, head := judge.Swerve(s, m), s.Snakes[seat].Head()
					if seenDanger(s, m, s.Next(head, d)) {
						seenDangers++
						require.Zero(t, swerve, "%v, tick %d, %+v", mode, s.Tick, m)
					} else if swerve != game.Straight {
						swerves++
						require.Less(t, m.Seen, s.Tick)
						require.False(t, hazard.Fatal(s, seat, s.Next(head, swerve)))
					}
				}
			}
			referee.Step(s, &frame)
		}
	}
	assert.Greater(t, swerves, 300)
	assert.Greater(t, seenDangers, 500)
}

// seenDanger reports whether p is fatal because of a wall, the snake's own body, or a part of
// another that was already there in the last frame that the player had.
func seenDanger(s *game.State, m Move, p game.Point) bool {
	return hazard.Fatal(s, m.Seat, p) && (s.WallAt(p, s.Tick+1) || slices.Contains(s.Snakes[m.Seat].Body, p) ||
		slices.ContainsFunc(s.Snakes, func(other game.Snake) bool {
			i := slices.Index(other.Body, p)
			return other.Alive && !other.Ghost(s.Tick+1) && i >= int(s.Tick-m.Seen) && i < len(other.Body)-1
		}))
}

package replay

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const period = 100 * time.Millisecond

var epoch = time.Unix(1_000_000, 0)

// A match is four bots playing, with the hash after every tick.
type match struct {
	state   *game.State
	referee game.Referee
	bots    []bots.Bot
	hashes  map[game.Tick]game.Hash
}

func newMatch(t testing.TB, rules game.Rules, m *game.Map) *match {
	position := game.Position{Rules: rules, Map: m}
	played := &match{referee: game.Referee{Rand: rand.New(rand.NewPCG(1, 2)), Notice: 10, Pause: 10}}
	for i, name := range []string{"ada", "bob", "Zoë", "蛇"} {
		player := game.Player{Name: name, Colour: uint8(i), Team: uint8(i % 2)}
		position.Snakes = append(position.Snakes, game.Snake{Seated: true, Player: player})
		played.bots = append(played.bots, bots.New(bots.Easy+bots.Level(i%2), bots.Options{Seed: uint64(i)}))
	}
	var err error
	played.state, err = game.NewState(position)
	require.NoError(t, err)
	played.hashes = map[game.Tick]game.Hash{0: played.state.Hash()}
	return played
}

func newArena(t testing.TB) *match {
	return newMatch(t, game.DefaultRules(game.Arena), game.DefaultMap())
}

func (m *match) begin(r *Recorder) { r.Begin(m.state, "den", []game.Seat{0}, period) }

// play tells r of each tick, unless it is nil.
func (m *match) play(r *Recorder, ticks int, period time.Duration) {
	for range ticks {
		var frame game.Frame
		for seat, bot := range m.bots {
			if d := bot.Move(m.state, game.Seat(seat)); d != m.state.Snakes[seat].Course() {
				frame.Moves[seat] = d
			}
		}
		m.referee.Step(m.state, &frame)
		m.hashes[m.state.Tick] = m.state.Hash()
		if r != nil {
			r.Frame(&frame, m.state, period)
		}
	}
}

func (m *match) record(t testing.TB, ticks int) (file []byte) {
	path := filepath.Join(t.TempDir(), "match.snake")
	r, err := NewRecorder(Options{File: path})
	require.NoError(t, err)
	m.begin(r)
	m.play(r, ticks, period)
	require.NoError(t, r.Close())
	file, err = os.ReadFile(path)
	require.NoError(t, err)
	return file
}

func mustParse(t testing.TB, file []byte) *Replay {
	r, err := parse(file)
	require.NoError(t, err)
	return r
}

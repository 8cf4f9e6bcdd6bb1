package tournament

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/lab/series"
)

// placed returns a game in which entrant i took places[i].
func placed(places ...int) (g series.Game) {
	for entrant, place := range places {
		g.Seats = append(g.Seats, series.Seat{Entrant: entrant, Place: place})
	}
	return g
}

func TestTwoRatingsDifferByTheOddsOfTheirGames(t *testing.T) {
	for _, score := range [][2]float64{{75, 25}, {0, 0}, {series.MaxGames, 0}} {
		p := newPairs(2, 2)
		p.points[0][1], p.points[1][0] = score[0], score[1]
		won, lost, r := score[0]+0.5, score[1]+0.5, p.rate()
		assert.InDelta(t, 1000+200*math.Log10(won/lost), r[0].value, 0.01)
		assert.InDelta(t, 2000, r[0].value+r[1].value, 0.01)
		assert.InDelta(t, 1.96*eloScale*math.Sqrt(1/won+1/lost)/2, r[0].margin, 0.1)
	}
}

func TestALongLadderOfSweepsIsRatedInOrder(t *testing.T) {
	p := newPairs(64, 2)
	for i, row := range p.points {
		for j := range i {
			row[j] = 400
		}
	}
	ratings := p.rate()
	for i, r := range ratings[1:] {
		require.Greater(t, r.value, ratings[i].value)
		require.Positive(t, r.margin)
	}
}

func TestTheIntervalsHoldTheTrueRatings95TimesIn100(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(1, 2)), []float64{850, 950, 1050, 1150}
	for _, players := range []int{2, 4} {
		const trials = 400
		held := 0
		for range trials {
			p := newPairs(len(truth), players)
			for range 100 {
				// A race of exponential times gives every pair the odds of its ratings.
				times := make([]float64, len(truth))
				for i := range times {
					times[i] = random.ExpFloat64() / math.Exp(truth[i]/eloScale)
				}
				var g series.Game
				for i, entrant := range slices.SortedFunc(slices.Values(random.Perm(4)[:players]), func(a, b int) int { return cmp.Compare(times[a], times[b]) }) {
					g.Seats = append(g.Seats, series.Seat{Entrant: entrant, Place: i + 1})
				}
				p.add(g)
			}
			for i, r := range p.rate() {
				if math.Abs(r.value-truth[i]) <= r.margin {
					held++
				}
			}
		}
		assert.InDelta(t, 0.95, float64(held)/(trials*4), 0.02, "%d players", players)
	}
}

func TestStandings(t *testing.T) {
	tally := newTally(series.Series{Players: 3, Entrants: []series.Entrant{{Name: "down"}, {Name: "normal"}, {Name: "hard"}}})
	forfeit := placed(3, 2, 1)
	forfeit.Seats[0].Forfeited, forfeit.Seats[2].Pace, forfeit.Ticks = true, series.Pace{Moves: 5, Time: 10e6}, 400
	for _, g := range []series.Game{forfeit, placed(3, 1, 1), placed(2, 3, 1), placed(3, 1, 2)} {
		tally.add(g)
	}
	assert.Equal(t, "[###############...............] 4/8  most wins: hard", tally.progress(8))
	assert.Equal(t, `bot     rating     wins  losses  draws  share of wins      ms a move
hard    1150 ±213  2     1       1       50.0% (15 to 85)  2.000
normal  1031 ±193  1     2       1       25.0% (5 to 70)   0.000
down     819 ±227  0     4       0        0.0% (0 to 49)   0.000

Games: 4, of 100 ticks on average. The intervals are 95%.
down forfeited 1 game.
`, tally.table())
	encoded, err := json.Marshal(tally.standings()[2])
	require.NoError(t, err)
	assert.JSONEq(t, `{"bot": "down", "wins": 0, "losses": 4, "draws": 0, "rating": 819, "interval": [592, 1046], "forfeits": 1}`, string(encoded))
}

func TestTheTableTellsEntrantsOfOneNameApart(t *testing.T) {
	tally := newTally(series.Series{Players: 3, Entrants: []series.Entrant{{Name: "hard"}, {Name: "easy"}, {Name: "hard"}}})
	tally.add(placed(3, 2, 1))
	assert.Regexp(t, `\nhard #2 .*\neasy  .*\nhard #1 `, tally.table())
	assert.Equal(t, "hard", tally.standings()[0].Bot)
}

package duel

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/lab/series"
)

func TestWinsGoToEntrantsAndNotToSeats(t *testing.T) {
	var r Result
	r.add(series.Game{Ticks: 5, Seats: []series.Seat{{Entrant: 1, Place: 1}, {Entrant: 0, Place: 2}}})
	r.add(series.Game{Ticks: 7, Seats: []series.Seat{{Entrant: 0, Place: 1}, {Entrant: 1, Place: 1}}})
	assert.Equal(t, Result{Wins: [2]int{0, 1}, Draws: 1, Ticks: 12}, r)
}

func TestReport(t *testing.T) {
	r := Result{Wins: [2]int{81, 15}, Draws: 4, Ticks: 25000}
	assert.Equal(t, "[###############...............] 100/200  wins 81:15  draws 4", r.Progress(200))
	assert.Equal(t, `bot       wins   share      95% interval  ms a move
hard        81   81.0%    72.2% to 87.5%      2.000
normal      15   15.0%     9.3% to 23.3%      0.000
draws        4    4.0%

Games: 100, of 250 ticks on average.
`, r.Table([2]string{"hard", "normal"}, [2]series.Pace{{Moves: 5, Time: 10e6}}))
}

package record_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/solo/record"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

var noon = time.Date(2027, 2, 27, 12, 0, 0, 0, time.UTC)

func points(m stage.Medal, n float64) stage.Result {
	return stage.Result{Medal: m, Value: n, Unit: stage.Points}
}

func TestTheLadderOpensTwoStagesAhead(t *testing.T) {
	var r record.Record
	ladder := stage.Ladder()
	assert.Same(t, stage.First(), r.Next())
	r.Tried(stage.First(), points(stage.NoMedal, 0), noon)
	r.Tried(ladder[0], points(stage.NoMedal, 0), noon)
	assert.Same(t, ladder[0], r.Next())
	assert.True(t, r.IsOpen(ladder[1]))
	assert.False(t, r.IsOpen(ladder[2]))

	r.Tried(ladder[1], points(stage.Silver, 5), noon)
	r.Tried(ladder[1], points(stage.Bronze, 2), noon)
	assert.Equal(t, record.Best{Result: points(stage.Silver, 5), Tries: 2}, r.Best(ladder[1]))
	assert.Same(t, ladder[2], r.Next())
	assert.True(t, r.IsOpen(ladder[3]))
	assert.False(t, r.IsOpen(ladder[4]))

	for _, s := range ladder[2:] {
		r.Tried(s, points(stage.Gold, 9), noon)
	}
	for _, weakest := range ladder[:2] {
		assert.Same(t, weakest, r.Next())
		r.Tried(weakest, points(stage.Gold, 9), noon)
	}
	assert.Nil(t, r.Next())
	won, all := r.Stars()
	assert.Equal(t, all, won)
}

func TestTheStreak(t *testing.T) {
	var r record.Record
	day := func(n int) time.Time { return noon.AddDate(0, 0, n) }
	play := func(days ...int) {
		for _, n := range days {
			r.Tried(stage.DailyAt(day(n)), points(stage.Silver, 31), day(n))
		}
	}
	play(0, 1, 1, 2, 1, 2)
	assert.Equal(t, "Snakewire daily 2027-03-01: 31 points, silver, 2 tries, 3 days in a row", r.Share(stage.DailyAt(day(2)), day(2)))
	assert.Equal(t, 3, r.Streak.At(day(3)), "there is still time to play")
	assert.Zero(t, r.Streak.At(day(4)))
	play(4)
	assert.Equal(t, record.Streak{Last: "2027-03-03", Days: 1, Longest: 3}, r.Streak)
	play(9000, 5, 6) // a clock that was wrong
	assert.Equal(t, 2, r.Streak.At(day(6)))
}
